from chat.api.base import ApiView


class StartersView(ApiView):
    pass

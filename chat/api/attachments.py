from chat.api.base import ApiView


class AttachmentsView(ApiView):
    pass


class AttachmentView(ApiView):
    pass

"""What a site says about itself and about the token that asks."""

from moodle_client.client import MoodleClient, Reply

PLUGIN_PREFIX = "local_elatutor_"


class _Function(Reply):
    name: str


class SiteInfo(Reply):
    siteurl: str
    userid: int
    release: str = ""
    functions: list[_Function]
    downloadfiles: bool = False
    userissiteadmin: bool = False

    @property
    def function_names(self) -> set[str]:
        return {function.name for function in self.functions}

    @property
    def has_plugin(self) -> bool:
        return any(name.startswith(PLUGIN_PREFIX) for name in self.function_names)


def site_info(client: MoodleClient) -> SiteInfo:
    return client.call("core_webservice_get_site_info", SiteInfo)

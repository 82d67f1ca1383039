from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    """What axe-core finds on the page as it stands, in the light theme and in the dark one."""
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]}).response
        found += [
            (scheme, rule["id"], node["html"], node["failureSummary"])
            for rule in results["violations"]
            for node in rule["nodes"]
        ]
    return found

import pytest

from tests.knowledge.readers.files import Read, zipped

MANIFEST = """<manifest xmlns="{namespace}"><organizations default="b">
  <organization identifier="a"><title>Unused</title></organization>
  <organization identifier="b"><title>Costs</title>
    <item><title>Unit 1</title>
      <item identifierref="z"><title>Rent</title></item>
      <item identifierref="a"><title>Flour</title></item>
      <item identifierref="a"><title>Flour again</title></item>
    </item>
    <item identifierref="key" isvisible="false"><title>Key</title></item>
    <item identifierref="out"><title>Outside</title></item>
  </organization></organizations>
  <resources xml:base="pages/">
    <resource identifier="a" href="flour%20price.html?x=1#top"><file href="flour price.html"/></resource>
    <resource identifier="z" href="player.html"><dependency identifierref="text"/></resource>
    <resource identifier="text"><file href="sub\\RENT.htm"/><file href="player.js"/></resource>
    <resource identifier="key" href="key.html"/>
    <resource identifier="out" href="../../../{outside}"/>
  </resources></manifest>"""


@pytest.mark.parametrize(
    ("namespace", "folder"),
    [("http://www.imsproject.org/xsd/imscp_rootv1p1p2", ""), ("http://www.imsglobal.org/xsd/imscp_v1p1", "Course/")],
)
def test_a_package_is_read_in_its_manifests_order_and_nothing_outside_it(tmp_path, namespace, folder):
    (outside := tmp_path / "outside.html").write_text("<p>Not in the package.</p>")
    members = {
        "imsmanifest.xml": MANIFEST.format(namespace=namespace, outside=outside),
        "pages/flour price.html": "<p>Flour is variable.</p>",
        "pages/player.html": "<script>play()</script>",
        "pages/sub/rent.htm": "<h1>Rent</h1><p>Rent is fixed.</p>",
        "pages/key.html": "<p>The answer is B.</p>",
    }

    read = Read("a.zip", zipped({folder + name: data for name, data in members.items()}))

    assert read.by("headings") == [(("Unit 1", "Rent"), "Rent is fixed."), (("Unit 1", "Flour"), "Flour is variable.")]
    assert read.notes.omissions[-2] == "“Key” is hidden."
    assert read.notes.omissions[-1].endswith("outside.html is missing.")

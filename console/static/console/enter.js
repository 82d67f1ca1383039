const link = new URLSearchParams(location.hash.slice(1));
const field = ["ticket", "token"].find((name) => link.get(name));
if (field) {
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("login-form");
  form.elements[field].value = link.get(field);
  form.hidden = true;
  form.submit();
}

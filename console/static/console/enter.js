const token = new URLSearchParams(location.hash.slice(1)).get("token");
if (token) {
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("login-form");
  form.elements.token.value = token;
  form.submit();
}

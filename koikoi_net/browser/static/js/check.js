// Tells an older browser the truth. It is no module, and uses nothing that such a browser lacks.

(function () {
  const root = document.documentElement;
  const isModern =
    window.WebAssembly &&
    window.HTMLDialogElement &&
    window.CSS &&
    CSS.supports("container-type", "size") &&
    CSS.supports("selector(:has(a))");

  function fail(cause) {
    if (!root.hasAttribute("data-failed")) root.setAttribute("data-failed", cause);
  }

  root.className = "scripted" + (window.isSecureContext ? "" : " plain-http");
  if (!isModern) fail("old-browser");
  window.addEventListener(
    "error",
    function (event) {
      const tag = event.target.tagName;
      if (tag === "SCRIPT" || (tag === "LINK" && event.target.rel === "stylesheet"))
        fail("download");
      else if (event.error instanceof SyntaxError) fail("old-browser");
    },
    true
  );
  document.addEventListener("click", function (event) {
    if (event.target.hasAttribute("data-reload")) location.reload();
  });
})();

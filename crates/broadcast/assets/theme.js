// Not a module, so that it runs before the first paint and a dark page never flashes white.
{
  const page = document.documentElement;
  const remembered = () => {
    try {
      return localStorage.getItem("theme");
    } catch {
      return null;
    }
  };
  const theme = new URLSearchParams(location.search).get("theme") ?? remembered();
  if (theme === "light" || theme === "dark") page.dataset.theme = theme;

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    if (!button) return;
    button.hidden = false;
    button.addEventListener("click", () => {
      page.dataset.theme = getComputedStyle(page).colorScheme === "dark" ? "light" : "dark";
      try {
        localStorage.setItem("theme", page.dataset.theme);
      } catch {
        // With storage blocked, the choice lasts for this page.
      }
    });
  });
}

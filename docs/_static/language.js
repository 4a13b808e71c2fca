// The other language opens at the same place, and with the same query.
for (const link of document.querySelectorAll(".language-switch a")) {
  const follow = () => Object.assign(link, { search: location.search, hash: location.hash });
  follow();
  addEventListener("hashchange", follow);
}

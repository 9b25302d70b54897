// Shows each scene, which is a list of the presenter's messages. Returns what overlaps or is cut off.
async (scenes) => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
  const box = (node) => node.getBoundingClientRect();
  const name = (node) => node.className || node.localName;
  const faults = new Set();
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  async function check(scene) {
    // The board fits itself to the prompt just before it is painted.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const fault = (what) => faults.add(`${scene}: ${what}`);
    const inside = (node, outer, of) => {
      const { left, right, top, bottom } = box(node);
      const over = [outer.left - left, right - outer.right, outer.top - top, bottom - outer.bottom];
      if (Math.max(...over) > 1) fault(`${name(node)} runs out of ${of}`);
    };
    const apart = (nodes) =>
      nodes.forEach((first, n) =>
        nodes.slice(n + 1).forEach((second) => {
          const [a, b] = [box(first), box(second)];
          const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          if (across > 1 && down > 1) fault(`${name(first)} overlaps ${name(second)}`);
        }),
      );
    for (const node of all(".bar > *, .card, .plate > *, .yaku, .prompt > *, .slip, .slip button"))
      inside(node, screen, "the window");
    for (const node of all(".yaku li")) inside(node, box(node.parentElement), "its place");
    for (const node of all(".table .card")) inside(node, box(all(".field")[0]), "the table");
    apart(all(".bar > *, .plate > *, .hand, .group, .yaku li, .field, .prompt"));
    for (const node of all(".prompt > *")) inside(node, box(node.parentElement), "the prompt");
    apart(all(".table .card, .stock"));
    for (const node of all(".slip, .group p, .yaku li, .prompt, .calls button, .bar h1")) {
      const isAbridged = getComputedStyle(node).textOverflow === "ellipsis";
      if (!isAbridged && node.scrollWidth > node.clientWidth + 1) fault(`${name(node)} is too narrow`);
    }
    for (const pick of all(".hand .pick")) {
      if (box(pick).width < 36) fault(`a card to play is ${Math.round(box(pick).width)} wide`);
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) fault("the page scrolls");
  }

  for (const [scene, messages] of Object.entries(scenes)) {
    messages.forEach(window.engine.onMessage);
    await check(scene);
  }
  return [...faults];
}

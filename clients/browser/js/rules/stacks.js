// Arithmetic on bags and chests: the port of driftlands/rules/stacks.py.

/** @typedef {import("../mirror/mirror.js").Stack} Stack */

/**
 * The stacks with as much of `extra` as fits in them, and how much that is.
 * @param {any} content @param {Stack[]} stacks @param {Stack} extra @param {number} slots
 */
export function filled(content, stacks, extra, slots) {
  const item = extra.gear ? undefined : content.items[content.index.items[extra.item]];
  let left = extra.count;
  const result = stacks.map((stack) => {
    if (!item || stack.item !== extra.item || stack.gear) return stack;
    const moved = Math.max(0, Math.min(left, item.stack - stack.count));
    left -= moved;
    return { ...stack, count: stack.count + moved };
  });
  while (left && result.length < slots) {
    const count = Math.min(left, item?.stack ?? left);
    result.push({ ...extra, count });
    left -= count;
  }
  return { stacks: result, fitted: extra.count - left };
}

/** What is left once up to `count` of an item is taken, last stacks first. @param {Stack[]} stacks @param {number} item @param {number} count */
export function without(stacks, item, count) {
  const kept = stacks.toReversed().map((stack) => {
    const taken = stack.item === item ? Math.min(count, stack.count) : 0;
    count -= taken;
    return { ...stack, count: stack.count - taken };
  });
  return kept.filter((stack) => stack.count).reverse();
}

// What a load balancer hashes, to bring a world's players to one host.

/** The top ten bits of the code's FNV-1a: too few to give the code away. @param {string} code */
export function routingHint(code) {
  let hash = 0x811c9dc5;
  for (const letter of code) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return hash >>> 22;
}

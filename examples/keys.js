const keys = new Set();
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
addEventListener('blur', () => keys.clear());

/** 1 if any of these keys is down, and else 0. */
export const held = (...codes) => Number(codes.some((code) => keys.has(code)));

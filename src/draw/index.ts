export type { Context2D } from './canvas.js';
export { type ColliderStyle, Drawing, type LedgerStyle } from './drawing.js';
export type { Style, TextStyle } from './render.js';
export type { SvgOptions } from './svg.js';

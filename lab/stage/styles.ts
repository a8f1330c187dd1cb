// How the canvas views draw each kind of thing.
import type { Style } from 'oneshadow/draw';
import type { Palette } from '../shell/theme.js';

export const tinted = (stroke: string, width = 1.5): Style => ({ stroke, width, opacity: 0.24 });
export const solid = (stroke: string): Style => ({ stroke, width: 1.5, opacity: 1 });
export const scenery = ({ line, muted }: Palette): Style => ({ fill: line, stroke: muted, width: 1, opacity: 0.8 });

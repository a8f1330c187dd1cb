export const FORMAT = 'oneshadow-scene';
export const VERSION = 1;

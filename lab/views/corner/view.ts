import type { View } from '../../shell/views.js';

export default {
  label: 'Corner',
  heading: 'That corner hit me',
  summary: 'The floor is flat, but it is made of tiles, and every tile has corners.',
  order: 110,
  load: () => import('./corner.js'),
} satisfies View;

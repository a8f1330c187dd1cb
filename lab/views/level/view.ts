import type { View } from '../../shell/views.js';

export default {
  label: 'Level',
  heading: 'Check a level, then walk it',
  summary: 'Drop a scene file, or a Tiled map with its tilesets. Files stay on your computer.',
  order: 20,
  opens: 2,
  load: () => import('./level.js'),
} satisfies View;

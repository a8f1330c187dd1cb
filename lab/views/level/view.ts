import type { View } from '../../shell/views.js';

export default {
  label: 'Level',
  heading: 'Check a level, then walk it',
  summary: 'Drop a Tiled map with its tilesets, an LDtk project or a scene file. Files stay on your computer.',
  order: 20,
  opens: 2,
  load: () => import('./level.js'),
} satisfies View;

import type { View } from '../../shell/views.js';

export default {
  label: 'Bullet',
  heading: 'That bullet went through the wall',
  summary: 'A test per frame misses what happens between frames. A sweep does not.',
  order: 100,
  load: () => import('./bullet.js'),
} satisfies View;

import type { View } from '../../shell/views.js';

export default {
  label: '3D pair',
  heading: 'Two solids',
  summary: 'In 3D the axis that parts two shapes may belong to a face, or to a pair of edges.',
  order: 200,
  load: () => import('./pair3d.js'),
} satisfies View;

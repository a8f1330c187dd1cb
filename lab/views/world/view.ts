import type { View } from '../../shell/views.js';

export default {
  label: 'World',
  heading: 'Most pairs never meet',
  summary: 'A broad phase finds the few that might. Switch it, and watch what it builds and what it costs.',
  order: 10,
  load: () => import('./world.js'),
} satisfies View;

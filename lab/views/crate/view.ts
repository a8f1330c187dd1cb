import type { View } from '../../shell/views.js';

export default {
  label: 'Crate',
  heading: 'That crate is vibrating',
  summary: 'A push-out forgets each contact at once. Resting needs points that last, and a solver that remembers them.',
  order: 120,
  load: () => import('./crate.js'),
} satisfies View;

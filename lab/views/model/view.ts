import type { View } from '../../shell/views.js';

export default {
  label: 'Model',
  heading: 'Clashes in a model',
  summary: 'Open a glTF, OBJ, STL or PLY file, and see which of its parts cut into each other.',
  order: 210,
  opens: 3,
  load: () => import('./model.js'),
} satisfies View;

import type { View } from '../../shell/views.js';

export default {
  label: 'Model',
  heading: 'Clashes in a model',
  summary: 'Open STEP, IFC, 3MF, glTF, OBJ, STL or PLY files, and see which parts cut into each other.',
  order: 210,
  opens: 3,
  load: () => import('./model.js'),
} satisfies View;

// The state of the model view.
import * as v from 'valibot';
import { upAxisOf } from '../../files/file-set.js';
import { namesOf, Shelf } from '../../files/shelf.js';
import { servedSet } from '../../shell/served.js';
import { Store } from '../../shell/store.js';
import { type Offset, OpenModel } from './open-model.js';
import { SAMPLE } from './sample.js';

const length = v.pipe(v.number(), v.minValue(-1e12), v.maxValue(1e12));
const schema = v.object({
  files: v.array(v.string()),
  /** The ids of the parts that have been moved, each with its offset. */
  moved: v.optional(v.array(v.tuple([v.string(), v.tuple([length, length, length])])), []),
  chosen: v.optional(v.array(v.string()), []),
  /** The level of the chosen part's tree that is on show. */
  treeLevel: v.optional(v.nullable(v.pipe(v.number(), v.integer(), v.minValue(0))), null),
  up: v.optional(v.picklist(['y', 'z']), 'y'),
  list: v.optional(v.picklist(['overlapping', 'touching']), 'overlapping'),
  search: v.optional(v.string(), ''),
  showFaceting: v.optional(v.boolean(), true),
});

const builtIn = [SAMPLE, ...servedSet(3)];
const freshState = (files: string[]): v.InferOutput<typeof schema> => v.parse(schema, { files, up: upAxisOf(files) });

export const store: Store<v.InferOutput<typeof schema>> = new Store({
  schema,
  initial: freshState(namesOf(builtIn[builtIn.length - 1])),
  onRestore: () => {
    if (!shelf.isShowing(store.state.files)) store.viewpoint.value = null;
  },
});

const handling = { moved: store.field('moved'), chosen: store.field('chosen'), treeLevel: store.field('treeLevel') };

export const shelf = new Shelf<OpenModel>({
  names: store.field('files'),
  builtIn,
  read: (set, request) => OpenModel.read(set, request, handling),
  close: (model) => model.close(),
  onOpen(files) {
    store.commit(freshState(files));
    store.viewpoint.value = null;
  },
});

export function choose(model: OpenModel, parts: number[]): void {
  store.show({ chosen: parts.map((part) => model.parts[part].id) });
}

export function move(model: OpenModel, part: number, offset: Offset): void {
  const { id } = model.parts[part];
  const others = store.state.moved.filter(([other]) => other !== id);
  store.edit({ moved: offset.some(Boolean) ? [...others, [id, offset]] : others });
}

// How the two builds spell what the dialect leaves open. Each pair of entries must give the same bits.

const stored = (kind) => (kind === 'f64' ? 'f64' : 'i32');
const isByte = (kind) => kind === 'u8' || kind === 'bool';

/** Adding 1.5 * 2^52 leaves the nearest whole number in the low bits. */
const ROUNDER = 6755399441055744;

const compareLanes = (operation, run, index, bound) =>
  `i32x4.bitmask(i32x4.${operation}(v128.load(${run} + 4 * (${index}), 0, 4), i32x4.splat(${bound})))`;

/** AssemblyScript, for `asc`. */
export const WASM = {
  hasLanes: true,
  type: (kind) => (kind === 'ref' ? 'i32' : kind),
  load: (kind, { base, offset }) => `${stored(kind)}.load${isByte(kind) ? '8_u' : ''}(${base}, ${offset})`,
  store: (kind, { base, offset }, value) =>
    `${stored(kind)}.store${isByte(kind) ? '8' : ''}(${base}, ${value}, ${offset})`,
  divide: (a, b) => `(<f64>(${a}) / <f64>(${b}))`,
  imported: (name, signature) => `@external("host", "${name}") declare function ${name}${signature};`,
  inline: '@inline ',
  prologue: '',
  calls: {
    // The scalar forms compile to branches.
    min: (a, b) => `f64x2.extract_lane(f64x2.pmin(f64x2.splat(${a}), f64x2.splat(${b})), 0)`,
    max: (a, b) => `f64x2.extract_lane(f64x2.pmax(f64x2.splat(${a}), f64x2.splat(${b})), 0)`,
    truncate: (value) => `(<i32>(${value}))`,
    hasLanes: () => 'true',
    // A load may trap, so no compiler drops it.
    prefetch: (record, lines) =>
      `{ const $start = ${record}; ${Array.from({ length: lines }, (_, i) => `i32.load($start, ${64 * i});`).join(' ')} }`,
    'f32x4.load': (floats, index) => `v128.load(${floats} + 4 * (${index}), 0, 4)`,
    'f32x4.loadSplat': (floats, index) => `v128.load32_splat(${floats} + 4 * (${index}))`,
    'f32x4.store': (floats, index, lanes) => `v128.store(${floats} + 4 * (${index}), ${lanes}, 0, 4)`,
    'f32x4.splat': (value) => `f32x4.splat(<f32>(${value}))`,
    'f32x4.swap': (lanes, by) => `f32x4.shuffle(${lanes}, ${lanes}, ${[0, 1, 2, 3].map((lane) => lane ^ by)})`,
    'f32x4.atMost': (a, b) => `i32x4.bitmask(f32x4.le(${a}, ${b}))`,
    'f64x2.load': (run, index) => `v128.load(${run} + 8 * (${index}), 0, 8)`,
    'f64x2.storeRounded': (run, index, lanes) =>
      `v128.store64_lane(${run} + 4 * (${index}), i32x4.shuffle(f64x2.add(${lanes}, f64x2.splat(${ROUNDER}.0)), i32x4.splat(0), 0, 2, 0, 2), 0, 0, 4)`,
    round: (value) => `(<i32>i64.reinterpret_f64(${value} + ${ROUNDER}.0))`,
    bit: (condition) => `(<i32>(${condition}))`,
    lanesAtMost: (run, index, bound) => compareLanes('le_s', run, index, bound),
    lanesAtLeast: (run, index, bound) => compareLanes('ge_s', run, index, bound),
    copyBytes: (to, from, count) => `memory.copy(${to}, ${from}, ${count})`,
    clearBytes: (to, count) => `memory.fill(${to}, 0, ${count})`,
    'Math.sqrt': (value) => `f64.sqrt(${value})`,
    'Math.abs': (value) => `f64.abs(${value})`,
    'Math.floor': (value) => `f64.floor(${value})`,
    'Math.ceil': (value) => `f64.ceil(${value})`,
    'Math.imul': (a, b) => `(<i32>(${a}) * <i32>(${b}))`,
    'Math.clz32': (value) => `clz<i32>(${value})`,
  },
  // In words, since a load that spans two recent stores has to wait for both.
  copyRecord: (words) => words.map((at) => `i64.store(to, i64.load(from, ${at}), ${at});`).join(' '),
  clearRecord: (words) => words.map((at) => `i64.store(to, 0, ${at});`).join(' '),
};

export const LANE_OPERATIONS = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '<': 'lt',
  '>': 'gt',
  '!==': 'ne',
  min: 'pmin',
  max: 'pmax',
  'Math.sqrt': 'sqrt',
  'Math.abs': 'abs',
};

const element = (kind, { base, offset }) =>
  isByte(kind)
    ? `$u8[${base} + ${offset}]`
    : `$${stored(kind)}[(${base}${offset ? ` + ${offset}` : ''}) >> ${kind === 'f64' ? 3 : 2}]`;
const mayGrow = (text) => /[\w$]\(/.test(text.replace(/\b(Math\.\w+|\$min|\$max)\(/g, '('));

/** JavaScript on typed arrays. */
export const SCRIPT = {
  hasLanes: false,
  type: (kind) => ({ bool: 'boolean', void: 'void' })[kind] ?? 'number',
  load: element,
  // A call may replace the arrays, so it has to be made before one is named.
  store: (kind, address, value) =>
    mayGrow(value) ? `($value = ${value}, ${element(kind, address)} = $value)` : `${element(kind, address)} = ${value}`,
  divide: (a, b) => `${a} / ${b}`,
  imported: (name) => `const { ${name} } = $host;`,
  inline: '',
  prologue: ' let $value;',
  calls: {
    min: (a, b) => `$min(${a}, ${b})`,
    max: (a, b) => `$max(${a}, ${b})`,
    truncate: (value) => `((${value}) | 0)`,
    hasLanes: () => 'false',
    prefetch: () => '0',
    round: (value) => `((${value} + ${ROUNDER} - ${ROUNDER}) | 0)`,
    bit: (condition) => `(+(${condition}))`,
    lanesAtMost: (run, index, bound) => `$atMost((${run} >> 2) + (${index}), ${bound})`,
    lanesAtLeast: (run, index, bound) => `$atLeast((${run} >> 2) + (${index}), ${bound})`,
    copyBytes: (to, from, count) => `$u8.copyWithin(${to}, ${from}, ${from} + (${count}))`,
    clearBytes: (to, count) => `$u8.fill(0, ${to}, ${to} + (${count}))`,
  },
  copyRecord: (words) => `for (let i = 0; i < ${2 * words.length}; i++) $i32[(to >> 2) + i] = $i32[(from >> 2) + i];`,
  clearRecord: (words) => words.map((at) => `$f64[(to + ${at}) >> 3] = 0;`).join(' '),
};

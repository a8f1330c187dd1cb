// A kernel with a memory of its own. Both are ordinary garbage, so there is nothing to free.
import { OneshadowError } from '../core/errors.js';

interface Arrays {
  f64: Float64Array;
  i32: Int32Array;
  u8: Uint8Array;
}

/** What the build step makes of a kernel's source. */
export interface CompiledKernel<Exports, Views> {
  /** In base64. */
  wasm: string;
  script(host: object): { exports: Exports; attach(arrays: Arrays): void };
  /** How much memory it needs before it allocates any. */
  localBytes: number;
  views: Views;
}

const PAGE = 65536;
/** Addresses are signed integers. */
const MAX_BYTES = 0x80000000 - PAGE;
/**
 * Each WebAssembly memory reserves gigabytes of address space, and a process runs out after some thousands. So once
 * there are this many, a new heap runs the JavaScript build until it is large. That changes no result.
 */
const MANY_MEMORIES = 128;
const LARGE_BYTES = 512 * 1024;
const MOST_COPIED_BYTES = 32 * 1024 * 1024;

/** Null where WebAssembly is missing or forbidden. */
const modules = /* @__PURE__ */ new WeakMap<object, WebAssembly.Module | null>();
let memoryCount = 0;
const memories = /* @__PURE__ */ new FinalizationRegistry<null>(() => memoryCount--);

function moduleOf(kernel: { wasm: string }): WebAssembly.Module | null {
  if (!modules.has(kernel)) {
    try {
      const text = atob(kernel.wasm);
      const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
      modules.set(kernel, new WebAssembly.Module(bytes));
    } catch {
      modules.set(kernel, null);
    }
  }
  return modules.get(kernel) ?? null;
}

export class Heap<Exports> implements Arrays {
  /** Growth replaces these, so they must be read afresh after any call of the kernel. */
  f64!: Float64Array;
  i32!: Int32Array;
  u8!: Uint8Array;
  kernel!: Exports;
  private memory: WebAssembly.Memory | null = null;
  private script: { attach(arrays: Arrays): void } | null = null;
  private mayUpgrade = true;
  private readonly host: WebAssembly.ModuleImports;

  /** `host` has the functions that the kernel declares. Unless `isEager`, it runs as JavaScript until `accelerate`. */
  constructor(
    private readonly compiled: CompiledKernel<Exports, unknown>,
    host: object,
    isEager = true,
    freeBytes = 0,
  ) {
    this.host = { ...host, growMemory: (start: number, size: number) => this.grow(start + (size >>> 0)) };
    this.attach(new ArrayBuffer(compiled.localBytes + freeBytes));
    if (isEager && this.accelerate()) return;
    const script = compiled.script(this.host);
    script.attach(this);
    this.script = script;
    this.kernel = script.exports;
  }

  /** Moves to WebAssembly if it has grown large without. The kernel must not be running. */
  upgrade(): void {
    if (this.mayUpgrade && this.u8.length > LARGE_BYTES) this.useWebAssembly();
  }

  /** Moves to WebAssembly if memories are not scarce, or it is large. True if it has just done so. */
  accelerate(): boolean {
    return this.mayUpgrade && (memoryCount < MANY_MEMORIES || this.u8.length > LARGE_BYTES) && this.useWebAssembly();
  }

  /**
   * Makes it at least this long, and may replace `kernel`, which must not be running. Growing a WebAssembly memory
   * detaches its buffer, after which V8 checks for that in every use of every typed array. A small one is copied instead.
   */
  reserve(bytes: number): void {
    if (bytes <= this.u8.length) return;
    const isCopied = this.memory !== null && bytes < MOST_COPIED_BYTES;
    if (!isCopied || !this.useWebAssembly(bytes + 2 * PAGE)) this.grow(bytes, this.memory === null ? 1.5 : 1);
  }

  private useWebAssembly(bytes = this.u8.length): boolean {
    this.mayUpgrade = false;
    const module = typeof WebAssembly === 'undefined' ? null : moduleOf(this.compiled);
    if (module === null) return false;
    let memory;
    try {
      memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
    } catch {
      // The address space is used up.
      return false;
    }
    this.kernel = new WebAssembly.Instance(module, { env: { memory }, host: this.host }).exports as Exports;
    new Uint8Array(memory.buffer).set(this.u8);
    this.memory = memory;
    this.script = null;
    this.attach(memory.buffer);
    memories.register(memory, null);
    memoryCount++;
    return true;
  }

  private grow(needed: number, factor = 1.5): number {
    const { memory, u8 } = this;
    if (needed <= u8.length) return u8.length;
    const bytes = Math.min(Math.max(needed, factor * u8.length), MAX_BYTES);
    try {
      if (bytes < needed) throw new RangeError('2 GB is the limit');
      memory?.grow(Math.ceil((bytes - u8.length) / PAGE));
      this.attach(memory?.buffer ?? new ArrayBuffer(8 * Math.ceil(bytes / 8)));
    } catch (error) {
      const problem = `There is no room for ${Math.ceil(needed / 1e6)} MB of bodies and contacts (${(error as Error).message})`;
      throw new OneshadowError('limit-exceeded', `${problem}. Remove some, or spread them out.`);
    }
    if (memory === null) this.u8.set(u8);
    return this.u8.length;
  }

  private attach(buffer: ArrayBuffer): void {
    this.f64 = new Float64Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u8 = new Uint8Array(buffer);
    this.script?.attach(this);
  }
}

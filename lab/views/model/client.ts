import { signal } from '@preact/signals';
import type { Session } from './session.js';

export interface Request {
  id: number;
  method: keyof Session;
  parameters: unknown[];
}

export interface Reply {
  id: number;
  result?: unknown;
  problem?: string;
}

export interface Progress {
  done: number;
}

/** Calls the methods of a `Session` that lives in a worker of its own. */
export class Client {
  /** The fraction of the whole check that is done. */
  readonly done = signal(0);
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly waiting = new Map<number, (reply: Omit<Reply, 'id'>) => void>();
  private lastId = 0;

  constructor() {
    this.worker.addEventListener('message', ({ data }: MessageEvent<Reply | Progress>) => {
      if ('done' in data) this.done.value = data.done;
      else this.waiting.get(data.id)?.(data);
    });
    this.worker.addEventListener('error', ({ message }) => {
      for (const settle of this.waiting.values()) settle({ problem: `The worker stopped. ${message ?? ''}` });
    });
  }

  call<Method extends keyof Session>(
    method: Method,
    ...parameters: Parameters<Session[Method]>
  ): Promise<Awaited<ReturnType<Session[Method]>>> {
    const id = ++this.lastId;
    this.worker.postMessage({ id, method, parameters } satisfies Request);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ result, problem }) => {
        this.waiting.delete(id);
        if (problem === undefined) resolve(result as Awaited<ReturnType<Session[Method]>>);
        else reject(new Error(problem));
      });
    });
  }

  /** Stops it at once, even in the middle of a build. Calls that were waiting never settle. */
  close(): void {
    this.worker.terminate();
    this.waiting.clear();
  }
}

// Reads a set of files with the command's own code, and accounts for each of them.
import { type Assembly, readAssembly } from 'oneshadow/check';
import { OneshadowError, readLayers, SCENE_EXTENSIONS } from 'oneshadow/formats';
import { messageOf } from '../ui/format.js';
import { accessTo, fileName, type FileSet, isPicture, isSameFile, type Outcome } from './file-set.js';

export interface Reading<Scene> {
  /** Null if nothing could be opened. */
  scene: Scene | null;
  /** Those of the set's paths that were opened. */
  paths: string[];
  /** The other files that the scenes asked for, whether or not they were there. */
  mentioned: string[];
  outcomes: Outcome[];
}

interface Attempt {
  paths: string[];
  assembly?: Assembly;
  /** It is a level in which nothing is marked solid. */
  isUndecided?: boolean;
  problem?: string;
  /** Every path that was read, in order. */
  reads: string[];
}

const ELSEWHERE = { 2: 'it is 2D. Open it in the Level view.', 3: 'it is 3D. Open it in the Model view.' };

const mayBeScene = (path: string): boolean => SCENE_EXTENSIONS.includes(path.split('.').at(-1)?.toLowerCase() ?? '');

async function attempt(set: FileSet, paths: string[], dimension: 2 | 3): Promise<Attempt> {
  const [access, reads] = [accessTo({ ...set, paths }), new Array<string>()];
  const read = (path: string): Promise<ArrayBuffer> => (reads.push(path), access.read(path));
  try {
    const assembly = await readAssembly(paths, { ...set.selectors, ...access, read, allParts: set.allParts });
    return {
      paths,
      reads,
      ...(assembly.dimension === dimension ? { assembly } : { problem: ELSEWHERE[assembly.dimension] }),
    };
  } catch (error) {
    const isUnmarked = paths.length === 1 && error instanceof OneshadowError && error.code === 'nothing-solid';
    if (isUnmarked && (await readLayers(paths[0], access)).length > 0) {
      return { paths, reads, ...(dimension === 2 ? { isUndecided: true } : { problem: ELSEWHERE[2] }) };
    }
    return { paths, reads, problem: messageOf(error).replace(`${paths[0]}: `, '') };
  }
}

/** The reads of an attempt, less the one that each of its own paths takes. */
const mentionsOf = ({ paths, reads }: Attempt): string[] =>
  reads.filter((path, i) => !paths.includes(path) || reads.indexOf(path) < i);

/** It reads its project, which also reads it. Given both, the project is the scene. */
const isLevelOfProject = (path: string): boolean => /\.ldtkl$/i.test(path);

/** Tries each file alone, to tell the scenes from what they need and from what is at fault. */
async function attemptEach(set: FileSet, dimension: 2 | 3, earlier: Attempt | null): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  const isMentioned = (path: string): boolean =>
    attempts.some(
      (each) => !isLevelOfProject(each.paths[0]) && mentionsOf(each).some((other) => isSameFile(other, path)),
    );
  const turnOf = (path: string): number => (!mayBeScene(path) ? 2 : isLevelOfProject(path) ? 1 : 0);
  for (const path of set.paths.toSorted((p, q) => turnOf(p) - turnOf(q))) {
    if (isPicture(path) || isMentioned(path)) continue;
    attempts.push(earlier?.paths.join() === path ? earlier : await attempt(set, [path], dimension));
  }
  return attempts.filter(({ paths: [path] }) => !isMentioned(path));
}

function outcomeOf(name: string, attempts: Attempt[]): Outcome {
  const own = attempts.find(({ paths }) => paths.includes(name));
  if (own)
    return own.problem ? { name, kind: 'refused', reason: own.problem } : { name, kind: 'opened', reason: 'opened.' };
  const user = attempts.find((each) => mentionsOf(each).some((path) => isSameFile(path, name)));
  if (user) return { name, kind: 'needed', reason: `needed by ${user.paths.map(fileName).join(' or ')}.` };
  const reason = isPicture(name)
    ? 'not used. To trace a picture, drop it alone on the Pair view.'
    : 'not used. No file here asks for it.';
  return { name, kind: 'unused', reason };
}

/** The scene is null, though there are `paths`, if those are levels in which nothing is marked solid. */
export async function readFileSet(set: FileSet, dimension: 2 | 3): Promise<Reading<Assembly>> {
  // Mostly all is well, and one reading does.
  const likely = set.paths.filter(mayBeScene);
  const first = likely.length > 0 ? await attempt(set, likely, dimension) : null;
  const isWell = first?.assembly && !mentionsOf(first).some((path) => likely.some((own) => isSameFile(own, path)));
  const attempts = isWell ? [first] : await attemptEach(set, dimension, first);
  const read = attempts.filter(({ assembly }) => assembly);
  const joined =
    read.length > 1
      ? await attempt(
          set,
          read.flatMap(({ paths }) => paths),
          dimension,
        )
      : read[0];
  if (joined?.problem) throw new Error(joined.problem);
  const mentioned = attempts.flatMap(mentionsOf);
  const needed = set.files.map(({ name }) => name).filter((name) => mentioned.some((path) => isSameFile(path, name)));
  return {
    scene: joined?.assembly ?? null,
    paths: attempts.flatMap(({ paths, problem }) => (problem ? [] : paths)),
    mentioned,
    outcomes: [...new Set([...set.paths, ...needed])].map((name) => outcomeOf(name, attempts)),
  };
}

// The report as one page that needs nothing else: no network, and no other file.
import { createHash } from 'node:crypto';
import type { Clash, ClashDefect } from '../../check/index.js';
import { fileName } from '../../formats/paths.js';
import { describeFiles } from '../check-text.js';
import { acceptedLast, collidersOf, kindOf, type Outcome, shortId, statusOf, summaryOf } from '../outcome.js';
import { counted, direction, length, place, plain, unitName } from '../words.js';
import type { PageData, PageRow } from './data.js';
import { startPage } from './page.js';
import { sectionViewer } from './section-viewer.js';
import { solidViewer } from './solid-viewer.js';
import { STYLE } from './style.js';
import { Views } from './views.js';

/** The functions are embedded as their own text, so each may use nothing from outside itself. */
const SCRIPT = `(${startPage})(${solidViewer}, ${sectionViewer});`;

const escape = (text: string): string => plain(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

function dataOf(outcome: Outcome): PageData {
  const { report, colliders } = outcome;
  const views = new Views();
  const short = (id: string): string => plain(shortId(outcome, id));
  const measured = (value: number): string => `${length(value)} ${report.unit ?? ''}`.trim();
  const kindOfId = (id: string): string => {
    const collider = colliders.get(id);
    return plain(collider ? kindOf(collider) : id);
  };
  const pairRow = (row: Clash, isResolved = false): PageRow => {
    const { a, b, relation, depth, distance, point, normal, tolerance, triangles, note } = row;
    const amounts = { overlapping: `${measured(depth)} deep`, separate: `${measured(distance)} apart`, touching: '' };
    const names = [a, b].flatMap((id, i): [string, string][] => {
      const data = colliders.get(id)?.data;
      const tags = [data?.class, data?.properties.GlobalId].filter((tag) => typeof tag === 'string' && tag);
      return tags.length > 0 ? [['AB'[i], plain(tags.join(', '))]] : [];
    });
    const facts: [string, string][] = [
      ...names,
      ['At', place(point)],
      ['Normal', direction(normal)],
      ['Tolerance', measured(tolerance)],
      ['Crossing', triangles ? counted(triangles, 'pair of triangles', 'pairs of triangles') : ''],
      ['Note', note ?? ''],
    ];
    return {
      kind: isResolved ? 'resolved' : relation,
      status: isResolved ? '' : statusOf(report, row),
      group: [a, b].map(kindOfId).sort().join(' and ') + (row.faceting ? ', within faceting' : ''),
      ids: [a, b].map(short),
      amount: isResolved ? `was ${amounts[relation] || 'touching'}` : amounts[relation],
      facts: facts.filter(([, value]) => value),
      view: isResolved
        ? undefined
        : views.of(collidersOf(outcome, row), point, normal, depth || distance, relation === 'touching'),
    };
  };
  const defectRow = (defect: ClashDefect): PageRow => {
    const { id, code, message, point } = defect;
    const collider = colliders.get(id);
    const view = collider && point && views.of([collider], point, { x: 1, y: 0 }, 0, false);
    const facts: [string, string][] = [['Problem', plain(message)]];
    return { kind: 'defect', status: statusOf(report, defect), group: code, ids: [short(id)], amount: '', facts, view };
  };
  const pairs = acceptedLast(report.pairs);
  const rows = [
    ...pairs.filter(({ relation }) => relation !== 'touching').map((row) => pairRow(row)),
    ...report.defects.map(defectRow),
    ...(report.resolved ?? []).map((row) => pairRow(row, true)),
    ...pairs.filter(({ relation }) => relation === 'touching').map((row) => pairRow(row)),
  ];
  return { unit: report.unit ?? '', rows, shapes: views.shapes };
}

export function checkHtml(outcome: Outcome): string {
  const { assembly, report } = outcome;
  const title = escape(assembly.files.map(({ path }) => fileName(path)).join(', '));
  // A report is sent to others, so it names the files and not the folders that they were in.
  const files = assembly.files.map(({ path, scene }) => ({ path: fileName(path), scene }));
  const hash = createHash('sha256').update(SCRIPT).digest('base64');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${hash}'">
<link rel="icon" href="data:,">
<title>Clash report: ${title}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<details>
<summary>${escape(summaryOf(outcome))}. ${counted(report.colliders, 'part')}${report.unit ? `, in ${unitName(report.unit)}` : ''}.</summary>
<pre>${describeFiles({ ...assembly, files }, outcome.selectors)
    .map(escape)
    .join('\n')}</pre>
</details>
<noscript>The list needs JavaScript. Open this file in a browser.</noscript>
</header>
<nav aria-label="Results">
<input id="search" type="search" placeholder="Search names and notes" aria-label="Search">
<div id="list"></div>
</nav>
<main>
<h2 id="heading"></h2>
<dl id="facts"></dl>
<div id="tools"><button id="whole">Whole part</button><button id="close">Close-up</button><span>Drag to turn or move, and scroll to zoom.</span></div>
<p id="notice"></p>
<div id="views">
<figure><canvas id="solid" role="img" aria-label="The parts in 3D"></canvas><figcaption>3D</figcaption></figure>
<figure><canvas id="section" role="img" aria-label="A section through the parts"></canvas><figcaption>${report.dimension === 3 ? 'Section along the normal' : 'Plan'}</figcaption></figure>
</div>
</main>
<script id="data" type="application/json">${JSON.stringify(dataOf(outcome)).replaceAll('<', '\\u003c')}</script>
<script>${SCRIPT}</script>
</body>
</html>
`;
}

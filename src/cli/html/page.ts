// Runs in the reader's browser: the list, the search, and the chosen row.
import type { Exhibit, PageData, PagePart, PageRow, PageView, Viewer } from './data.js';

type MakeViewer = (canvas: HTMLCanvasElement, unit: string) => Viewer | null;

export function startPage(makeSolidViewer: MakeViewer, makeSectionViewer: MakeViewer): void {
  const TITLES = {
    overlapping: 'Overlaps',
    separate: 'Gaps',
    defect: 'Defects',
    resolved: 'Resolved',
    touching: 'Touching',
  };
  /** A long list grows by this many entries at a time. */
  const PAGE = 200;
  /** A list of no more rows than this starts with its groups open. */
  const FEW_ROWS = 40;

  const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
  const { rows, shapes, unit }: PageData = JSON.parse(byId('data').textContent as string);
  const [list, search] = [byId('list'), byId<HTMLInputElement>('search')];
  const [solid, section] = [makeSolidViewer(byId('solid'), unit), makeSectionViewer(byId('section'), unit)];
  const texts = rows.map((row) =>
    [...row.ids, row.group, row.status, ...row.facts.map(([, value]) => value)].join('\n').toLowerCase(),
  );
  let chosen: PageRow | undefined;

  /** Strings among the children become text nodes, so no name is ever parsed as markup. */
  function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  async function unpack({ point }: PageView, { shape, matrix }: PagePart): Promise<Float32Array> {
    const bytes = Uint8Array.from(atob(shapes[shape]), (mark) => mark.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    const local = new Float32Array(await new Response(stream).arrayBuffer());
    return local.map((_, i) => {
      const [at, row] = [i - (i % 3), 4 * (i % 3)];
      return (
        matrix[row] * local[at] +
        matrix[row + 1] * local[at + 1] +
        matrix[row + 2] * local[at + 2] +
        (matrix[row + 3] - point[i % 3])
      );
    });
  }

  async function choose(row: PageRow, button?: HTMLElement): Promise<void> {
    const { ids, amount, status, facts, view, kind } = (chosen = row);
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    button?.setAttribute('aria-current', 'true');
    const names = ids.flatMap((id, i) => [i > 0 ? ' and ' : '', element('span', 'ab'[i], id)]);
    const verdict = [amount || kind, status].filter(Boolean).join(', ');
    byId('heading').replaceChildren(...names, ': ', element('span', kind, verdict));
    byId('facts').replaceChildren(
      ...facts.map(([label, value]) => element('div', '', element('dt', '', label), element('dd', '', value))),
    );
    const isLeftOut = !view && ids.length > 1 && kind !== 'resolved';
    const lacksWebGl = view?.parts && !solid;
    byId('notice').textContent = isLeftOut
      ? 'These parts were left out to keep the report small. A report made with --between will have them.'
      : lacksWebGl
        ? 'This browser has no WebGL, so there is only the section.'
        : '';
    byId('notice').hidden = !isLeftOut && !lacksWebGl;
    byId('views').hidden = byId('tools').hidden = !view;
    (byId('solid').parentElement as HTMLElement).hidden = !view?.parts || !solid;
    if (!view) return;
    const exhibit: Exhibit = {
      ...view,
      triangles: await Promise.all((view.parts ?? []).map((part) => unpack(view, part))),
    };
    if (chosen !== row) return;
    if (view.parts) solid?.show(exhibit);
    section?.show(exhibit);
  }

  function appendPaged<Item>(parent: HTMLElement, items: Item[], render: (item: Item) => HTMLElement): void {
    parent.append(...items.slice(0, PAGE).map(render));
    if (items.length <= PAGE) return;
    const more = parent.appendChild(element('button', 'known', `Show more of the other ${items.length - PAGE}`));
    more.addEventListener('click', () => {
      more.remove();
      appendPaged(parent, items.slice(PAGE), render);
    });
  }

  function rowButton(row: PageRow): HTMLElement {
    const amount = element('span', `${row.kind} ${row.status}`, [row.amount, row.status].filter(Boolean).join(', '));
    const button = element('button', 'row', amount, row.ids.join(' and '));
    button.addEventListener('click', () => choose(row, button));
    if (row === chosen) button.setAttribute('aria-current', 'true');
    return button;
  }

  /** Its rows are made when it is first opened. */
  function groupElement(members: PageRow[], isOpen: boolean): HTMLElement {
    const group = element(
      'details',
      '',
      element('summary', '', element('span', '', String(members.length)), members[0].group),
    );
    const fill = (): void => appendPaged(group, members, rowButton);
    if (isOpen) fill();
    else group.addEventListener('toggle', fill, { once: true });
    return Object.assign(group, { open: isOpen });
  }

  function showList(): void {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = rows.filter((_, i) => words.every((word) => texts[i].includes(word)));
    list.replaceChildren(found.length > 0 ? '' : rows.length > 0 ? 'Nothing matches.' : 'No two parts meet.');
    for (const [kind, title] of Object.entries(TITLES)) {
      const ofKind = found.filter((row) => row.kind === kind);
      const groups = new Map<string, PageRow[]>();
      for (const row of ofKind) if (!groups.get(row.group)?.push(row)) groups.set(row.group, [row]);
      if (groups.size === 0) continue;
      const block = list.appendChild(element('section', '', element('h3', '', `${title} (${ofKind.length})`)));
      appendPaged(block, [...groups.values()], (members) =>
        groupElement(members, ofKind.length <= FEW_ROWS || members[0] === chosen),
      );
    }
  }

  search.addEventListener('input', showList);
  list.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll<HTMLElement>('details[open] .row')];
    const next =
      buttons[
        buttons.findIndex((button) => button.hasAttribute('aria-current')) + (event.key === 'ArrowDown' ? 1 : -1)
      ];
    next?.focus();
    next?.click();
  });
  for (const id of ['whole', 'close']) {
    byId(id).addEventListener('click', () => [solid, section].forEach((viewer) => viewer?.frame(id === 'close')));
  }
  if (rows.length > 0) void choose(rows[0]);
  else (document.querySelector('main') as HTMLElement).hidden = true;
  showList();
}

import { box, circle, Collider, explain } from 'oneshadow';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Panel, Slider } from '../../ui/controls.js';
import { LedgerBars, ShadowTest, Verdict } from '../../ui/ledger.js';

export default function PairView(): JSX.Element {
  const [x, setX] = useState(120);
  const [pointed, setPointed] = useState<string | null>(null);
  const ledger = explain(new Collider(box(143, 80)), new Collider(circle(40), { position: [x, 50] }));
  const row = ledger.rows.find(({ label }) => label === pointed) ?? ledger.critical;
  return (
    <div class="bench">
      <Panel title="Shadow test" tools={<Verdict relation={ledger.relation} />}>
        <ShadowTest row={row} />
        <Slider label="Offset X" value={x} onChange={setX} min={-200} max={200} />
      </Panel>
      <Panel title="Ledger">
        <LedgerBars ledger={ledger} chosen={row.label} onPoint={setPointed} />
      </Panel>
    </div>
  );
}

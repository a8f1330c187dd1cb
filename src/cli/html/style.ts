// A is blue and B is orange, as in the lab. They stay apart under every common colour blindness.
export const STYLE = `
:root { color-scheme: light dark; --page: #f3efe6; --panel: #fffdf8; --line: #d9d2c1; --muted: #686457; --ink: #1d2030;
  --a: #2459c4; --b: #bd4d12; --overlap: #d1004b; --good: #0b7358; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0e1019; --panel: #171a26; --line: #30354a; --muted: #9ca2b8; --ink: #eeebe2;
    --a: #7fb0ff; --b: #ff9d66; --overlap: #ff4d88; --good: #5fdcb0; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; padding: 12px; height: 100dvh; display: grid; gap: 12px; grid-template: auto minmax(0, 1fr) / 25rem minmax(0, 1fr);
  background: var(--page); color: var(--ink); font: 14px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }
header { grid-column: 1 / -1; }
h1 { margin: 0; font-size: 20px; }
h2 { margin: 0; font-size: 16px; }
h3 { margin: 12px 0 4px; font-size: 12px; letter-spacing: 0.05em; text-transform: uppercase; color: var(--muted); }
pre { margin: 4px 0 0; max-height: 30vh; overflow: auto; white-space: pre-wrap; color: var(--muted); }
nav, main { display: flex; flex-direction: column; gap: 8px; padding: 12px; background: var(--panel); border: 1px solid var(--line); border-radius: 10px; }
input, button { font: inherit; color: inherit; background: none; border: 1px solid var(--line); border-radius: 6px; padding: 5px 10px; }
button, summary { cursor: pointer; }
#list { overflow: auto; }
#list summary { padding: 3px 0; font-weight: 600; }
#list summary span, #list button span { float: right; margin-left: 8px; font-weight: 400; font-variant-numeric: tabular-nums; }
#list button { display: block; width: 100%; padding: 4px 6px 4px 14px; border: 0; text-align: left; }
#list button:hover, #list [aria-current] { background: var(--page); }
#list [aria-current] { box-shadow: inset 3px 0 var(--ink); }
.a { color: var(--a); } .b { color: var(--b); }
.overlapping, .defect { color: var(--overlap); } .resolved { color: var(--good); }
.known, .allowed, dt, figcaption, #tools span, #notice { color: var(--muted); }
dl { display: flex; flex-wrap: wrap; gap: 2px 20px; margin: 0; } dl div { display: flex; gap: 6px; } dt { white-space: nowrap; } dd { margin: 0; }
#tools { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
#views { flex: 1; min-height: 0; display: flex; gap: 8px; }
figure { position: relative; flex: 1; margin: 0; border: 1px solid var(--line); border-radius: 6px; overflow: hidden; }
canvas { position: absolute; width: 100%; height: 100%; touch-action: none; cursor: grab; }
figcaption { position: absolute; top: 4px; left: 8px; pointer-events: none; }
@media (max-width: 900px) {
  body { height: auto; grid-template: none / minmax(0, 1fr); }
  #list { max-height: 35vh; }
  #views { flex-direction: column; } figure { flex: none; height: 45vh; }
}
`;

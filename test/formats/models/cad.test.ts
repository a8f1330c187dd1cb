import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { findClashes } from '../../../src/check/index.js';
import { arcSagitta } from '../../../src/formats/models/cad/ifc-faceting.js';
import { loadPeer } from '../../../src/formats/models/cad/peers.js';
import { times } from '../../support/random.js';
import { building, CUBE_MESH, CUBE_MODEL, modelXml, stepSample, threeMf } from './cad-support.js';
import { extent, ids, isSolid, read, refusal } from './support.js';

describe('STEP', () => {
  const cube = stepSample('cube-units/cube-mm.step');

  test('an assembly keeps its tree, shares the shapes of its instances, and knows its facets', async () => {
    const { unit, colliders, defects } = await read('a.stp', stepSample('cax-if/as1-oc-214.stp'));
    expect([unit, colliders.length, colliders.every(isSolid), defects]).toEqual(['mm', 18, true, []]);
    expect(ids({ colliders }).slice(0, 3)).toEqual([
      'as1/rod-assembly/nut',
      'as1/rod-assembly/nut~2',
      'as1/rod-assembly/rod',
    ]);
    expect(new Set(colliders.map(({ shape }) => shape)).size).toBe(5);
    // The rod has a radius of 5, and 49 facets or more.
    const sagitta = 5 * (1 - Math.cos(Math.PI / 49));
    expect(colliders[2].data.faceting / sagitta).toSatisfy((ratio) => ratio >= 1 && ratio < 1.5);
    expect(colliders.filter(({ data }) => data.name === 'bolt').map((one) => extent(one)[0][2])).toEqual(
      times(6, () => -4),
    );
  }, 60_000);

  test.each(['mm', 'm', 'in'])('a cube in %s has that unit, no faceting, and the same size in any', async (unit) => {
    const text = stepSample(`cube-units/cube-${unit}.step`);
    const [own, metric] = [await read('a.step', text), await read('a.step', text, { unit: 'm' })];
    expect([own.unit, own.colliders[0].data.faceting]).toEqual([unit, undefined]);
    expect(extent(metric.colliders[0]).flat()).toEqual([0, 0, 0, 1, 1, 1]);
  });

  test('a solid that is not read is a defect', async () => {
    const { defects } = await read('a.step', cube.replace('DATA;', "DATA;#9000=MANIFOLD_SOLID_BREP('',#1);"));
    expect(defects).toMatchObject([{ code: 'unmeshed-element' }]);
  });

  test('instances of other parts do not make up for a solid that is not read', async () => {
    const text = stepSample('cax-if/as1-oc-214.stp');
    const { colliders, defects } = await read('a.stp', text.replace(/(MANIFOLD_SOLID_BREP\('',)#\d+/, '$1#1'));
    expect(colliders.length).toBeLessThan(18);
    expect(defects).toMatchObject([
      { code: 'unmeshed-element', message: expect.stringContaining(`least ${18 - colliders.length}.`) },
    ]);
  }, 60_000);

  test('it is known by its first line, with a byte-order mark and CRLF', async () => {
    expect((await read('cube.txt', `\ufeff${cube.replaceAll('\n', '\r\n')}`)).colliders).toHaveLength(1);
  });

  const doubling = times(30, (i) =>
    times(2, (k) => `#${9100 + 2 * i + k}=NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',#${i + 1},#${i + 2},$);`),
  );
  test.each([
    [cube.slice(0, 3000), /^damaged-data: a.step: it was cut short/],
    [cube.replace(/#12 = [^;]*;/, ''), /line \d+: it refers to #12, which is not in the file/],
    [cube.replace('#12 = ', '\0\0\0'), /line \d+: an entity is malformed/],
    [cube.replace(/(#12 = [^;]*)\);/, '$1;'), /line \d+: an entity is malformed/],
    [cube.replace(/DATA;[^]*ENDSEC;/, "DATA;\n#1=APPLICATION_CONTEXT('');\nENDSEC;"), /^nothing-solid/],
    [cube.replace('DATA;', `DATA;${doubling.flat().join('\n')}`), /^limit-exceeded: .*250,000 parts/],
    [stepSample('cax-if/s1-c5-214/s1-c5-214.stp'), /parts in other files, such as "TAIL.stp"/],
    ['solid cube', /does not start with "ISO-10303-21"/],
  ])('fault %# is refused by name', async (text, message) => {
    expect(await refusal('a.step', text)).toMatch(message);
  });
});

describe('IFC', () => {
  test('elements are parts under their storey, with z up. Openings and spaces are not', async () => {
    const { unit, colliders, defects } = await read('a.ifc', building());
    expect([unit, defects, colliders.every(isSolid)]).toEqual(['mm', [], true]);
    expect(colliders.map(({ id, data }) => [id, data.class])).toEqual([
      ["Ground/Café's wall (#7);", 'IfcWall'],
      ['Ground/Pipe-COL', 'IfcPipeSegment'],
      [`Ground/Chair/${'G'.repeat(19)}140`, 'IfcFurniture'],
      [`Ground/Chair/${'G'.repeat(19)}150`, 'IfcFurniture'],
    ]);
    expect(colliders[2].data).toMatchObject({ name: 'Chair', properties: { GlobalId: `${'G'.repeat(19)}140` } });
    expect([colliders[0], colliders[3]].map((one) => extent(one).flat())).toEqual([
      [0, -100, 0, 4000, 100, 3000],
      [1800, 1800, 0, 2200, 2200, 450],
    ]);
    expect(colliders[3].shape).toBe(colliders[2].shape);
    const sagitta = 100 * (1 - Math.cos(Math.PI / 48));
    expect(colliders.map(({ data }) => +((data.faceting ?? 0) / sagitta).toFixed(0))).toEqual([1, 1, 0, 0]);
    expect(ids(await read('a.ifc', building(), { classes: ['ifcpipesegment'] }))).toEqual(['Ground/Pipe-COL']);
  });

  test.each([0, 512_345_678])(
    'at x = %i, a pipe that fills its opening touches, and one 1% thicker clashes',
    async (east) => {
      const relations = async (pipeRadius) =>
        (await findClashes((await read('a.ifc', building({ east, pipeRadius }))).colliders)).pairs.map(
          ({ relation }) => relation,
        );
      expect([await relations(100), await relations(101)]).toEqual([['touching'], ['overlapping']]);
    },
  );

  test.each([
    ["IFCCONVERSIONBASEDUNIT(#16,.LENGTHUNIT.,'FOOT',#14)", 'ft', 3000],
    ['IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)', 'm', 3000],
    ['IFCSIUNIT(*,.LENGTHUNIT.,.DECI.,.METRE.)', 'm', 300],
  ])('%s is read in %s', async (unit, name, height) => {
    const scene = await read('a.ifc', building({ unit }));
    expect([scene.unit, extent(scene.colliders[0])[1][2]]).toEqual([name, height]);
  });

  test('a shallow ridge is no arc', () => {
    const positions = Float64Array.of(0, 0, 0, 0, 9, 0, 5, 0, -0.1, -5, 0, -0.1);
    expect(arcSagitta({ positions, indices: Uint32Array.of(0, 2, 1, 0, 1, 3) }, 0.13)).toBe(0);
  });

  test('a zipped file reads the same, and an element that cannot be meshed is a defect', async () => {
    const text = building().replace('(#25));', '(#6));');
    const scene = await read('a.ifczip', zipSync({ 'a.ifc': Buffer.from(text) }));
    expect([scene.colliders.length, scene.defects]).toMatchObject([
      3,
      [{ code: 'unmeshed-element', id: 'Ground/Pipe-COL' }],
    ]);
  });

  test.each([
    [building().slice(0, 2000), /cut short/],
    [building().replace("'IFC4'", "'IFC9'"), /^unsupported-version/],
    [building().replace("'SweptSolid',(#31)", "'SweptSolid',(#35)"), /^limit-exceeded: .*64 deep/],
    [
      building().replace(/#1\d0=IFC(WALL|PIPESEGMENT|FURNITURE)/g, (text) => text.replace(/IFC\w+/, 'IFCSPACE')),
      /^nothing-solid/,
    ],
  ])('fault %# is refused by name', async (text, message) => {
    expect(await refusal('a.ifc', text)).toMatch(message);
  });
});

describe('3MF', () => {
  test('components and items compose their transforms, across the parts of a package', async () => {
    const pair = `<object id="5" name="pair"><components>
      <component objectid="1" p:path="/3D/Objects/my%20cube.model"/>
      <component objectid="1" p:path="/3D/Objects/my%20cube.model" transform="1 0 0 0 1 0 0 0 1 2 0 0"/>
    </components></object>`;
    const item = '<item objectid="5" transform="0 1 0 -1 0 0 0 0 1 10 20 30"/>';
    const main = modelXml(pair, item, 'unit="inch" requiredextensions="p"');
    const scene = await read('a.3mf', threeMf(main, { '3D/Objects/my cube.model': CUBE_MODEL }));
    expect([scene.unit, ids(scene), scene.colliders.every(isSolid)]).toEqual([
      'in',
      ['pair/cube', 'pair/cube~2'],
      true,
    ]);
    expect(extent(scene.colliders[1]).flat()).toEqual([9, 22, 30, 10, 23, 31]);
    expect(scene.colliders[0].shape).toBe(scene.colliders[1].shape);
  });

  test.each([
    (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    (text) =>
      text.replace(/x="(\d)" y="(\d)" z="(\d)"\/>/g, "z = '$3' x='+$1.0'\n y='$2e0'></vertex><!-- <vertex/> -->"),
    (text) => text.replace('<resources>', '<!-- <vertices> --><resources>').replaceAll('v3=', 'pid="2" p1="0" v3='),
    (text) => text.replace(/<(\/?)(\w)/g, '<$1m:$2'),
  ])('XML that is spelt otherwise reads the same (%#)', async (respell) => {
    const { unit, colliders } = await read('a.3mf', threeMf(respell(CUBE_MODEL)));
    expect([unit, colliders[0].shape.volume, extent(colliders[0]).flat()]).toEqual([
      'mm',
      expect.closeTo(1, 12),
      [0, 0, 0, 1, 1, 1],
    ]);
  });

  const edited = (from, to) => threeMf(CUBE_MODEL.replace(from, to));
  /** Changes the size that the archive's directory declares for its last entry. */
  const declaring = (size, bytes) => {
    const zip = Buffer.from(bytes);
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };
  const flipped = Buffer.from(threeMf(CUBE_MODEL, {}, 0));
  flipped.write('7', flipped.indexOf('x="1"') + 3);
  const doubling = times(
    30,
    (i) => `<object id="${i + 2}"><components>${`<component objectid="${i + 1}"/>`.repeat(2)}</components></object>`,
  );
  test.each([
    [threeMf().subarray(0, 400), /^damaged-data: a.3mf: its zip archive is cut short/],
    [Buffer.from(CUBE_MODEL), /not a zip archive/],
    [flipped, /"3D\/main.model" in its archive is damaged/],
    [declaring(3e8, threeMf(CUBE_MODEL.padEnd(4e5), {}, 0)), /^limit-exceeded: .*256 MB unzipped/],
    [declaring(1000, threeMf(CUBE_MODEL.padEnd(1e7))), /not of its declared size/],
    [zipSync({ 'a.txt': new Uint8Array(1) }), /lacks the model/],
    [edited('<item objectid="1"/>', ''), /^nothing-solid: .*build has no items/],
    [edited('objectid="1"', 'objectid="2"'), /refers to object "2"/],
    [edited('objectid="1"', 'objectid="1" transform="1 0 0"'), /not 12 numbers/],
    [edited('x="1"', 'x="1,5"'), /cube: a vertex has x="1,5"/],
    [edited(' z="0"', ''), /vertex 0 lacks one of x, y, z/],
    [edited('v1="0"', 'v1="8"'), /uses vertex 8, but there are 8/],
    [edited('<model', '<model unit="yard"'), /unit is "yard"/],
    [
      edited('<model', '<model xmlns:b="http://a/beamlattice/2017" requiredextensions="b"'),
      /^unsupported: .*beamlattice/,
    ],
    [edited(CUBE_MESH, '<components><component objectid="1"/></components>'), /64 deep/],
    [
      threeMf(modelXml(`<object id="1">${CUBE_MESH}</object>${doubling.join('')}`, '<item objectid="31"/>')),
      /^limit-exceeded/,
    ],
  ])('fault %# is refused by name', async (bytes, message) => {
    expect(await refusal('a.3mf', bytes)).toMatch(message);
  });
});

test('a missing package is refused with the command that installs it', async () => {
  const missing = () => Promise.reject(Object.assign(new Error(), { code: 'MODULE_NOT_FOUND' }));
  await expect(loadPeer('occt-import-js', 'STEP', missing, missing)).rejects.toThrow(
    /not installed.*npm install occt-import-js@0\.0\.23$/,
  );
});

test('an IFC element of which only one solid can be meshed is read, and is a defect', async () => {
  const text = building().replace(
    "'SweptSolid',(#31));",
    "'SweptSolid',(#31,#36));\n#36=IFCFACETEDBREP(#37);\n#37=IFCCLOSEDSHELL(());",
  );
  const { colliders, defects } = await read('a.ifc', text);
  expect([colliders.length, defects.map(({ code }) => code)]).toEqual([4, ['unmeshed-element', 'unmeshed-element']]);
});

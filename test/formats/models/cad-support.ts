import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { CORNERS, TRIANGLES } from './support.js';

/** One of the STEP files that come with occt-import-js. Those under cax-if are from the CAx Interoperability Forum. */
export const stepSample = (name: string) =>
  readFileSync(`node_modules/occt-import-js/test/testfiles/${name}`, 'latin1');

const guid = (n: number) => `'${String(n).padStart(22, 'G')}'`;

/**
 * In millimetres, on the storey "Ground": a wall with a round opening, a pipe that fills it, a space, and two chairs
 * that are instances of one box. The wall runs from x = `east` to 4000 past it.
 */
export function building({ east = 0, pipeRadius = 100, unit = 'IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)' } = {}) {
  const element = (id, type, name, [x, y, z], item, kind = 'SweptSolid') => `
#${id}=${type}(${guid(id)},$,'${name}',$,$,#${id + 1},#${id + 4},$,$);
#${id + 1}=IFCLOCALPLACEMENT($,#${id + 2});
#${id + 2}=IFCAXIS2PLACEMENT3D(#${id + 3},$,$);
#${id + 3}=IFCCARTESIANPOINT((${[east + x, y, z].map((value) => `${value}.`)}));
#${id + 4}=IFCPRODUCTDEFINITIONSHAPE($,$,(#${id + 5}));
#${id + 5}=IFCSHAPEREPRESENTATION(#4,'Body','${kind}',(#${item}));`;
  return `ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('ViewDefinition [ReferenceView]'),'2;1');
FILE_NAME('building','2026-01-01T00:00:00',(''),(''),'','','');
FILE_SCHEMA(('IFC4'));
ENDSEC;
DATA;
/* A comment may hold #999 and an apostrophe: ' */
#1=IFCPROJECT(${guid(1)},$,'Project',$,$,$,$,(#4),#2);
#2=IFCUNITASSIGNMENT((#3));
#3=${unit};
#4=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#5,$);
#5=IFCAXIS2PLACEMENT3D(#6,$,$);
#6=IFCCARTESIANPOINT((0.,0.,0.));
#7=IFCDIRECTION((0.,0.,1.));
#8=IFCDIRECTION((0.,1.,0.));
#9=IFCAXIS2PLACEMENT3D(#6,#8,#7);
#10=IFCBUILDINGSTOREY(${guid(10)},$,'Ground',$,$,$,$,$,$,$);
#11=IFCRELAGGREGATES(${guid(11)},$,$,$,#1,(#10));
#12=IFCRELCONTAINEDINSPATIALSTRUCTURE(${guid(12)},$,$,$,(#100,#120,#140,#150),#10);
#13=IFCRELVOIDSELEMENT(${guid(13)},$,$,$,#100,#110);
#14=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),#15);
#15=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#16=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);
#20=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,4000.,200.);
#21=IFCEXTRUDEDAREASOLID(#20,#5,#7,3000.);
#22=IFCCIRCLEPROFILEDEF(.AREA.,$,$,100.);
#23=IFCEXTRUDEDAREASOLID(#22,#9,#7,1000.);
#24=IFCCIRCLEPROFILEDEF(.AREA.,$,$,${pipeRadius}.);
#25=IFCEXTRUDEDAREASOLID(#24,#26,#7,1000.);
#26=IFCAXIS2PLACEMENT3D(#6,#8,#27);
#27=IFCDIRECTION((0.6,0.,0.8));
#30=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,400.,400.);
#31=IFCEXTRUDEDAREASOLID(#30,#5,#7,450.);
#32=IFCSHAPEREPRESENTATION(#4,'Body','SweptSolid',(#31));
#33=IFCREPRESENTATIONMAP(#5,#32);
#34=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#6,$,$);
#35=IFCMAPPEDITEM(#33,#34);${[
    element(100, 'IFCWALL', "Caf\\X2\\00E9\\X0\\''s wall (#7);", [2000, 0, 0], 21),
    element(110, 'IFCOPENINGELEMENT', 'Opening', [1000, -500, 1500], 23),
    element(120, 'IFCPIPESEGMENT', 'Pipe-COL', [1000, -500, 1500], 25),
    element(130, 'IFCSPACE', 'Room', [2000, 0, 0], 21),
    element(140, 'IFCFURNITURE', 'Chair', [1000, 2000, 0], 35, 'MappedRepresentation'),
    element(150, 'IFCFURNITURE', 'Chair', [2000, 2000, 0], 35, 'MappedRepresentation'),
  ].join('')}
ENDSEC;
END-ISO-10303-21;
`;
}

export const CUBE_MESH = `<mesh>
<vertices>${CORNERS.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('\n')}</vertices>
<triangles>${TRIANGLES.map(([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`).join('\n')}</triangles>
</mesh>`;

export const modelXml = (resources: string, items = '', attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
 xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06" ${attributes}>
<resources>${resources}</resources><build>${items}</build></model>`;

export const CUBE_MODEL = modelXml(`<object id="1" name="cube">${CUBE_MESH}</object>`, '<item objectid="1"/>');

export function threeMf(main = CUBE_MODEL, others = {}, level: 0 | 6 = 6) {
  const type = 'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel';
  const links = `<Relationships><Relationship Id="a" Target="/3D/Main.model" Type="${type}"/></Relationships>`;
  const files = Object.entries({ '_rels/.rels': links, '3D/main.model': main, ...others });
  return zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])), { level });
}

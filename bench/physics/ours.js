export const STEP = 1 / 60;
export const FRICTION = 0.6;

/** Like every engine here, it loads and gives a function from a scene to `{ step, positions, free }`. */
export async function oneshadow(dimension) {
  const library = await import(`../../dist/${dimension}d/index.js`);
  const { Body, BallJoint, HingeJoint, Simulation } = await import(`../../dist/physics${dimension}d/index.js`);
  const point = ([x, y, z = 0]) => [x, y, z].slice(0, dimension);
  function partOf({ box, ball, rod, hull, mesh }) {
    if (box) return library.box(...point(box));
    if (ball) return (library.sphere ?? library.circle)(ball);
    if (rod) return library.capsule(point([0, -rod[0]]), point([0, rod[0]]), rod[1]);
    return hull ? library.hull(hull) : library.mesh(mesh.positions, mesh.indices);
  }
  return ({ gravity, sleep, bodies, joints }) => {
    const simulation = new Simulation({ gravity: point([0, gravity]), sleep });
    const shapes = new Map();
    const shapeOf = (part) => shapes.get(part) ?? shapes.set(part, partOf(part)).get(part);
    const made = bodies.map(({ parts, position, angle, isStatic, ...options }) => {
      const shape = parts[0].offset
        ? library.compound(parts.map((part) => ({ shape: shapeOf(part), position: part.offset })))
        : shapeOf(parts[0]);
      const turn = dimension === 2 ? { angle } : { rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] };
      const collider = new library.Collider(shape, { position: point(position), static: isStatic, ...turn });
      return simulation.add(new Body(collider, { friction: FRICTION, ...options }));
    });
    for (const { a, b, anchor, ...options } of joints) {
      const ends = [made[a], made[b]];
      simulation.add(
        BallJoint ? new BallJoint(...ends, { anchor }) : new HingeJoint(...ends, { anchor: point(anchor), ...options }),
      );
    }
    return {
      simulation,
      step: () => simulation.step(STEP),
      positions: () => made.map(({ collider }) => collider.position),
    };
  };
}

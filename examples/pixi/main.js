import { circle, Collider, polygon, World } from 'oneshadow';
import { Application, Graphics } from 'pixi.js';

const ring = (corners, radiusAt) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    return { x: radiusAt(i) * Math.cos(angle), y: radiusAt(i) * Math.sin(angle) };
  });

async function start() {
  const app = new Application();
  await app.init({ resizeTo: window, background: '#f3efe6', antialias: true });
  document.body.append(app.canvas);
  const world = new World();

  /** One outline, or one radius, makes both the picture and the collider, which carries the picture as its data. */
  function spawn(form, color, options) {
    const isRound = typeof form === 'number';
    const picture = isRound ? new Graphics().circle(0, 0, form) : new Graphics().poly(form);
    app.stage.addChild(picture.fill(color));
    const collider = new Collider(isRound ? circle(form) : polygon(form), { ...options, data: picture });
    world.add(collider);
    return collider;
  }

  const [middleX, middleY] = [app.screen.width / 2, app.screen.height / 2];
  const star = spawn(
    ring(10, (i) => (i % 2 ? 50 : 120)),
    '#2459c4',
    { position: [middleX, middleY], static: true },
  );
  const hand = spawn(36, '#1d2030', { position: [-100, -100], static: true });
  for (const [i, { x, y }] of ring(48, (i) => 150 + 55 * (i % 3)).entries()) {
    spawn(i % 4 ? ring(2 + (i % 4), () => 26) : 20, '#bd4d12', { position: [middleX + x, middleY + y], angle: i });
  }
  addEventListener('pointermove', ({ clientX, clientY }) => hand.setPosition(clientX, clientY));

  function push(collider, normal, distance) {
    const { x, y } = collider.position;
    if (!collider.static) collider.setPosition(x + normal.x * distance, y + normal.y * distance);
    collider.data.alpha = 1;
  }

  app.ticker.add(({ deltaMS }) => {
    star.angle += deltaMS / 2000;
    for (const collider of world) collider.data.alpha = collider.static ? 1 : 0.45;
    const pairs = world.collide((a, b, { depth, normal }) => {
      // The normal points from a to b. A static shape gives no ground, so the other goes the whole way.
      const share = a.static || b.static ? depth : depth / 2;
      push(a, normal, -share);
      push(b, normal, share);
    });
    for (const { data: picture, position, angle } of world) {
      picture.position.copyFrom(position);
      picture.rotation = angle;
    }
    document.querySelector('output').value = `Pairs that touch: ${pairs}`;
  });
}

// Not awaited at the top level, where a bundled Pixi would wait for this module and never start.
start();

// The loop in which a step spends most of its time. It runs in lanes, so it has no records of its own.
import { anyLane, max, min } from '../../wide/kernel/dialect.js';
import type { ContactRow, RowPoint, WideVector } from './rows.js';

function along(axis: WideVector, x: number, y: number, z: number): number {
  return axis.x * x + axis.y * y + axis.z * z;
}

/** How much faster a point is parting than it has to, for the gap and the speed that it has. */
function spareSpeed(
  row: ContactRow,
  point: RowPoint,
  gap: number,
  speed: number,
  inverseSubstep: number,
  springRate: number,
): number {
  // A gap may close within the substep, and an overlap opens at the spring's rate.
  return speed + max(max(gap * inverseSubstep, gap * springRate) + row.softness * point.impulse, -row.springSpeed);
}

/** What a point's impulse lacks of a load that has this slope across the points. */
function shortfall(point: RowPoint, load: number, slopeU: number, slopeV: number): number {
  return point.share * load + point.leverU * slopeU + point.leverV * slopeV - point.impulse;
}

/** The share of a vector of two components that lies within a circle. */
function shareWithin(u: number, v: number, radius: number): number {
  return min(radius / Math.sqrt(max(u * u + v * v, 1e-280)), 1);
}

/** Corrects a row's impulses once. `isFirst` is 1 in a substep's first pass and 0 in a later one. */
export function solveRow(row: ContactRow, inverseSubstep: number, springRate: number, isFirst: number): void {
  const { a, b, normal, tangentU, tangentV, armA, armB, first, second, third, fourth } = row;

  // How far the centre has moved along the normal since the gaps were measured, and how the bodies have tilted.
  const turnAX = a.move.angular.x;
  const turnAY = a.move.angular.y;
  const turnAZ = a.move.angular.z;
  const turnBX = b.move.angular.x;
  const turnBY = b.move.angular.y;
  const turnBZ = b.move.angular.z;
  const moved = along(
    normal,
    b.move.linear.x - a.move.linear.x + (turnBY * armB.z - turnBZ * armB.y) - (turnAY * armA.z - turnAZ * armA.y),
    b.move.linear.y - a.move.linear.y + (turnBZ * armB.x - turnBX * armB.z) - (turnAZ * armA.x - turnAX * armA.z),
    b.move.linear.z - a.move.linear.z + (turnBX * armB.y - turnBY * armB.x) - (turnAX * armA.y - turnAY * armA.x),
  );
  const tiltedU = along(tangentU, turnBX - turnAX, turnBY - turnAY, turnBZ - turnAZ);
  const tiltedV = along(tangentV, turnBX - turnAX, turnBY - turnAY, turnBZ - turnAZ);

  // The same for velocities.
  let spinAX = a.velocity.angular.x;
  let spinAY = a.velocity.angular.y;
  let spinAZ = a.velocity.angular.z;
  let spinBX = b.velocity.angular.x;
  let spinBY = b.velocity.angular.y;
  let spinBZ = b.velocity.angular.z;
  const linearX = b.velocity.linear.x - a.velocity.linear.x;
  const linearY = b.velocity.linear.y - a.velocity.linear.y;
  const linearZ = b.velocity.linear.z - a.velocity.linear.z;
  let speed = along(
    normal,
    linearX + (spinBY * armB.z - spinBZ * armB.y) - (spinAY * armA.z - spinAZ * armA.y),
    linearY + (spinBZ * armB.x - spinBX * armB.z) - (spinAZ * armA.x - spinAX * armA.z),
    linearZ + (spinBX * armB.y - spinBY * armB.x) - (spinAX * armA.y - spinAY * armA.x),
  );
  let tiltU = along(tangentU, spinBX - spinAX, spinBY - spinAY, spinBZ - spinAZ);
  let tiltV = along(tangentV, spinBX - spinAX, spinBY - spinAY, spinBZ - spinAZ);

  const oldLoad = first.impulse + second.impulse + third.impulse + fourth.impulse;
  // A zero for each lane.
  let push = 0 * oldLoad;
  let torqueU = push;
  let torqueV = push;
  if (anyLane(first.share > 0)) {
    // The load that would stop all tilting, as far as it can be approached with no point pulling.
    let momentU = push;
    let momentV = push;
    let heldU = push;
    let heldV = push;
    for (let i = 0; i < 4; i++) {
      const point = i === 0 ? first : i === 1 ? second : i === 2 ? third : fourth;
      const gap = point.gap + moved + point.leverU * tiltedU + point.leverV * tiltedV;
      const spare = spareSpeed(
        row,
        point,
        gap,
        speed + point.leverU * tiltU + point.leverV * tiltV,
        inverseSubstep,
        springRate,
      );
      momentU += spare * point.leverU;
      momentV += spare * point.leverV;
      heldU += point.impulse * point.leverU;
      heldV += point.impulse * point.leverV;
    }
    const { slopeByTorque, slopeBySpeed } = row;
    const slopeU =
      slopeByTorque.uu * heldU + slopeByTorque.uv * heldV - (slopeBySpeed.uu * momentU + slopeBySpeed.uv * momentV);
    const slopeV =
      slopeByTorque.uv * heldU + slopeByTorque.vv * heldV - (slopeBySpeed.uv * momentU + slopeBySpeed.vv * momentV);
    let way = min(8 * first.share, 1);
    for (let i = 0; i < 4; i++) {
      const point = i === 0 ? first : i === 1 ? second : i === 2 ? third : fourth;
      way = min(way, (point.impulse + 1e-200) / max(-shortfall(point, oldLoad, slopeU, slopeV), 1e-200));
    }
    for (let i = 0; i < 4; i++) {
      const point = i === 0 ? first : i === 1 ? second : i === 2 ? third : fourth;
      const change = max(way * shortfall(point, oldLoad, slopeU, slopeV), -point.impulse);
      point.impulse += change;
      push += change;
      torqueU += change * point.leverU;
      torqueV += change * point.leverV;
      speed += change * point.onSpeed;
      tiltU += change * point.onTiltU;
      tiltV += change * point.onTiltV;
    }
  }
  for (let i = 0; i < 4; i++) {
    // Across the face second, so that the first corner's push is balanced soonest.
    const point = i === 0 ? first : i === 1 ? third : i === 2 ? second : fourth;
    const gap = point.gap + moved + point.leverU * tiltedU + point.leverV * tiltedV;
    const spare = spareSpeed(
      row,
      point,
      gap,
      speed + point.leverU * tiltU + point.leverV * tiltV,
      inverseSubstep,
      springRate,
    );
    const change = max(-spare * point.mass, -point.impulse);
    point.impulse += change;
    push += change;
    torqueU += change * point.leverU;
    torqueV += change * point.leverV;
    speed += change * point.onSpeed;
    tiltU += change * point.onTiltU;
    tiltV += change * point.onTiltV;
    if (!anyLane(row.pointCount > 1)) break;
  }
  const load = max(oldLoad + push, 0);
  // Most speculative contacts never touch.
  if (
    anyLane(
      oldLoad +
        load +
        Math.abs(row.slideU) +
        Math.abs(row.slideV) +
        Math.abs(row.twist) +
        Math.abs(row.rollU) +
        Math.abs(row.rollV) >
        0,
    )
  ) {
    row.total += isFirst * oldLoad + push;
    if (anyLane(row.rollingLever > 0)) {
      const rollU = row.rollU - row.rollingMass * tiltU;
      const rollV = row.rollV - row.rollingMass * tiltV;
      const share = shareWithin(rollU, rollV, row.rollingLever * load);
      torqueU += share * rollU - row.rollU;
      torqueV += share * rollV - row.rollV;
      row.rollU = share * rollU;
      row.rollV = share * rollV;
    }
    const mostTwist = row.twistLever * load;
    const twisting = along(normal, spinBX - spinAX, spinBY - spinAY, spinBZ - spinAZ);
    const twist = min(max(row.twist - row.twistMass * twisting, -mostTwist), mostTwist) - row.twist;
    row.twist += twist;

    let pushX = push * normal.x;
    let pushY = push * normal.y;
    let pushZ = push * normal.z;
    const torqueX = twist * normal.x + torqueU * tangentU.x + torqueV * tangentV.x;
    const torqueY = twist * normal.y + torqueU * tangentU.y + torqueV * tangentV.y;
    const torqueZ = twist * normal.z + torqueU * tangentU.z + torqueV * tangentV.z;
    const aXX = a.inverseInertia.xx;
    const aXY = a.inverseInertia.xy;
    const aXZ = a.inverseInertia.xz;
    const aYY = a.inverseInertia.yy;
    const aYZ = a.inverseInertia.yz;
    const aZZ = a.inverseInertia.zz;
    let x = torqueX + (armA.y * pushZ - armA.z * pushY);
    let y = torqueY + (armA.z * pushX - armA.x * pushZ);
    let z = torqueZ + (armA.x * pushY - armA.y * pushX);
    spinAX -= aXX * x + aXY * y + aXZ * z;
    spinAY -= aXY * x + aYY * y + aYZ * z;
    spinAZ -= aXZ * x + aYZ * y + aZZ * z;
    const bXX = b.inverseInertia.xx;
    const bXY = b.inverseInertia.xy;
    const bXZ = b.inverseInertia.xz;
    const bYY = b.inverseInertia.yy;
    const bYZ = b.inverseInertia.yz;
    const bZZ = b.inverseInertia.zz;
    x = torqueX + (armB.y * pushZ - armB.z * pushY);
    y = torqueY + (armB.z * pushX - armB.x * pushZ);
    z = torqueZ + (armB.x * pushY - armB.y * pushX);
    spinBX += bXX * x + bXY * y + bXZ * z;
    spinBY += bXY * x + bYY * y + bYZ * z;
    spinBZ += bXZ * x + bYZ * y + bZZ * z;

    // Friction, on the spins that the push has left.
    x = linearX + (spinBY * armB.z - spinBZ * armB.y) - (spinAY * armA.z - spinAZ * armA.y);
    y = linearY + (spinBZ * armB.x - spinBX * armB.z) - (spinAZ * armA.x - spinAX * armA.z);
    z = linearZ + (spinBX * armB.y - spinBY * armB.x) - (spinAX * armA.y - spinAY * armA.x);
    const wantedU = row.slideU - row.slideMass * (along(tangentU, x, y, z) + row.surfaceU);
    const wantedV = row.slideV - row.slideMass * (along(tangentV, x, y, z) + row.surfaceV);
    const grip = shareWithin(wantedU, wantedV, row.friction * load);
    const slideU = grip * wantedU - row.slideU;
    const slideV = grip * wantedV - row.slideV;
    row.totalU += isFirst * row.slideU + slideU;
    row.totalV += isFirst * row.slideV + slideV;
    row.slideU = grip * wantedU;
    row.slideV = grip * wantedV;

    const slideX = slideU * tangentU.x + slideV * tangentV.x;
    const slideY = slideU * tangentU.y + slideV * tangentV.y;
    const slideZ = slideU * tangentU.z + slideV * tangentV.z;
    x = armA.y * slideZ - armA.z * slideY;
    y = armA.z * slideX - armA.x * slideZ;
    z = armA.x * slideY - armA.y * slideX;
    a.velocity.angular.x = spinAX - (aXX * x + aXY * y + aXZ * z);
    a.velocity.angular.y = spinAY - (aXY * x + aYY * y + aYZ * z);
    a.velocity.angular.z = spinAZ - (aXZ * x + aYZ * y + aZZ * z);
    x = armB.y * slideZ - armB.z * slideY;
    y = armB.z * slideX - armB.x * slideZ;
    z = armB.x * slideY - armB.y * slideX;
    b.velocity.angular.x = spinBX + (bXX * x + bXY * y + bXZ * z);
    b.velocity.angular.y = spinBY + (bXY * x + bYY * y + bYZ * z);
    b.velocity.angular.z = spinBZ + (bXZ * x + bYZ * y + bZZ * z);

    pushX += slideX;
    pushY += slideY;
    pushZ += slideZ;
    const massA = a.inverseMass;
    const massB = b.inverseMass;
    a.velocity.linear.x -= massA * pushX;
    a.velocity.linear.y -= massA * pushY;
    a.velocity.linear.z -= massA * pushZ;
    b.velocity.linear.x += massB * pushX;
    b.velocity.linear.y += massB * pushY;
    b.velocity.linear.z += massB * pushZ;
  }
}

// The JavaScript and WebAssembly peers, for world_browser.py. Each function loads a scene.

import RAPIER from "./node_modules/@dimforge/rapier2d-compat/dist/rapier.mjs";

await RAPIER.init();

const FRAME = 1 / 60;
const WALL = 100;
const PIXELS_PER_METRE = 20; // Rapier is tuned for bodies of about a metre

const wallsOf = ({ width: w, height: h }) => [
  [w / 2, -WALL / 2, w + 2 * WALL, WALL],
  [w / 2, h + WALL / 2, w + 2 * WALL, WALL],
  [-WALL / 2, h / 2, WALL, h + 2 * WALL],
  [w + WALL / 2, h / 2, WALL, h + 2 * WALL],
];
const isGas = (scene) => scene.restitution === 1;

export function matter(scene) {
  const { Bodies, Body, Composite, Engine, Resolver } = Matter;
  Resolver._restingThresh = isGas(scene) ? 0.001 : 2; // at the default, 2, a gas soon freezes
  const [x, y] = scene.gravity;
  const engine = Engine.create({ gravity: { x, y, scale: 1e-6 }, enableSleeping: !isGas(scene) });
  const surface = { restitution: scene.restitution, friction: 0, frictionStatic: 0, frictionAir: 0 };
  const balls = scene.balls.map((ball) => {
    const body = Bodies.circle(ball.x, ball.y, ball.r, surface);
    Body.setInertia(body, Infinity);
    Body.setVelocity(body, { x: ball.vx * FRAME, y: ball.vy * FRAME });
    return body;
  });
  const walls = wallsOf(scene).map((wall) => Bodies.rectangle(...wall, { isStatic: true }));
  Composite.add(engine.world, [...balls, ...walls]);
  return {
    step: () => Engine.update(engine, 1000 * FRAME),
    state: () =>
      balls.map((body) => {
        const velocity = Body.getVelocity(body);
        return [body.position.x, body.position.y, velocity.x / FRAME, velocity.y / FRAME];
      }),
  };
}

const metres = (x, y) => ({ x: x / PIXELS_PER_METRE, y: y / PIXELS_PER_METRE });
const pixels = (p, v) => [p.x, p.y, v.x, v.y].map((value) => value * PIXELS_PER_METRE);

export function rapier(scene) {
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  const world = new RAPIER.World(metres(...scene.gravity));
  world.timestep = FRAME;
  const surface = (collider) => collider.setRestitution(scene.restitution).setFriction(0);
  for (const [x, y, width, height] of wallsOf(scene)) {
    const [at, half] = [metres(x, y), metres(width / 2, height / 2)];
    world.createCollider(surface(ColliderDesc.cuboid(half.x, half.y).setTranslation(at.x, at.y)));
  }
  const balls = scene.balls.map((ball) => {
    const [at, velocity] = [metres(ball.x, ball.y), metres(ball.vx, ball.vy)];
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(at.x, at.y)
        .setLinvel(velocity.x, velocity.y)
        .lockRotations()
        .setCanSleep(!isGas(scene)),
    );
    world.createCollider(surface(ColliderDesc.ball(ball.r / PIXELS_PER_METRE)), body);
    return body;
  });
  return {
    step: () => world.step(),
    state: () => balls.map((body) => pixels(body.translation(), body.linvel())),
    free: () => world.free(),
  };
}

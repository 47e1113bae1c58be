// Runs scenes in Carom (on Pyodide) and in the JavaScript peers, in alternating rounds.
// Reads races as JSON on standard input; writes each engine's times and last state as JSON.

import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import RAPIER from "@dimforge/rapier2d-compat";
import Matter from "matter-js";
import planck from "planck";
import { loadPyodide } from "pyodide";

const FRAME = 1 / 60;
const WALL = 100;
const PIXELS_PER_METRE = 20; // planck and Rapier are tuned for bodies of about a metre

const wallsOf = ({ width: w, height: h }) => [
  [w / 2, -WALL / 2, w + 2 * WALL, WALL],
  [w / 2, h + WALL / 2, w + 2 * WALL, WALL],
  [-WALL / 2, h / 2, WALL, h + 2 * WALL],
  [w + WALL / 2, h / 2, WALL, h + 2 * WALL],
];
const isGas = (scene) => scene.restitution === 1;

function matter(scene) {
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

function box2d(scene) {
  planck.Settings.velocityThreshold = isGas(scene) ? 0 : 1;
  planck.Settings.maxTranslation = 100; // the default would slow fast balls down
  const world = new planck.World({ gravity: metres(...scene.gravity), allowSleep: !isGas(scene) });
  const surface = { restitution: scene.restitution, friction: 0, density: 1 };
  for (const [x, y, width, height] of wallsOf(scene)) {
    const half = metres(width / 2, height / 2);
    world.createBody(metres(x, y)).createFixture(new planck.Box(half.x, half.y), surface);
  }
  const balls = scene.balls.map((ball) => {
    const body = world.createDynamicBody({
      position: metres(ball.x, ball.y),
      linearVelocity: metres(ball.vx, ball.vy),
      fixedRotation: true,
    });
    body.createFixture(new planck.Circle(ball.r / PIXELS_PER_METRE), surface);
    return body;
  });
  return {
    step: () => world.step(FRAME, 8, 3),
    state: () => balls.map((body) => pixels(body.getPosition(), body.getLinearVelocity())),
  };
}

function rapier(scene) {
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

const pyodide = await loadPyodide();
pyodide.FS.mkdir("/project");
pyodide.FS.mount(
  pyodide.FS.filesystems.NODEFS,
  { root: fileURLToPath(new URL("../..", import.meta.url)) },
  "/project",
);
const load = pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/project/app", "/project"]
from tests.support.crowds import build

def load(scene):
    world = build(json.loads(scene))
    def step():
        world.advance(1 / 60)
    return step, lambda: json.dumps([[b.x, b.y, b.vx, b.vy] for b in world.balls])
load
`);

function carom(scene) {
  const pair = load(JSON.stringify(scene));
  const [step, state] = pair;
  return {
    step,
    state: () => JSON.parse(state()),
    free: () => [pair, step, state].forEach((proxy) => proxy.destroy()),
  };
}

const ENGINES = { Carom: carom, "matter-js": matter, planck: box2d, Rapier: rapier };

// By the clock: the process's CPU time would charge an engine for V8's background compilers.
function time(simulation, frames) {
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) simulation.step();
  return (performance.now() - start) / frames;
}

// The same method as `race` in world_peers.py, which describes it.
function race({ entries, repeats, rounds, frames }) {
  const results = entries.map(() => ({ times: Array(rounds).fill(Infinity) }));
  for (let repeat = 0; repeat < repeats; repeat++) {
    const simulations = entries.map(([engine, scene]) => ENGINES[engine](scene));
    for (const simulation of simulations) simulation.step();
    for (let round = 0; round < rounds; round++) {
      simulations.forEach((simulation, index) => {
        const { times } = results[index];
        times[round] = Math.min(times[round], time(simulation, frames));
      });
    }
    simulations.forEach((simulation, index) => {
      results[index].state = simulation.state();
      simulation.free?.();
    });
  }
  return results;
}

await RAPIER.init();
const races = await json(process.stdin);
process.stdout.write(JSON.stringify(races.map(race)));

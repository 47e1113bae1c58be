// Stands between a page and requestAnimationFrame, to count, pace and time its frames.
window.probe = (() => {
  const realFrame = requestAnimationFrame.bind(window);
  let waiting = [], time = 0, last = 0, onFrame = null;
  const state = { running: true, fixedStep: false };

  function frame(now) {
    realFrame(frame);
    time += state.fixedStep ? 1000 / 60 : now - last;
    last = now;
    if (!state.running) return;
    for (const callback of waiting.splice(0)) callback(time);
    onFrame?.();
  }
  realFrame(frame);
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  // A message that is posted from a frame arrives once that frame has been painted.
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
  }));
  addEventListener("click", (event) => {
    state.answer = painted().then(() => performance.now() - event.timeStamp);
  }, true);

  // The milliseconds from each of the next `count` frames to the one after it.
  state.frames = (count) => new Promise((done) => {
    const ends = [];
    state.running = true;
    onFrame = () => {
      if (ends.push(performance.now()) <= count) return;
      onFrame = null;
      state.running = !state.fixedStep;
      done(ends.slice(1).map((end, i) => end - ends[i]));
    };
  });
  return state;
})();

// matter-js on the same gas, at its best settings, drawn by its own renderer at the same size.
window.startMatter = (scene, side) => {
  const { Bodies, Body, Composite, Engine, Render, Resolver } = Matter;
  Resolver._restingThresh = 0.001; // at the default, a gas soon freezes
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const look = { fillStyle: "#1f5fd1", lineWidth: 0 };
  const surface = { restitution: 1, friction: 0, frictionStatic: 0, frictionAir: 0, render: look };
  const balls = scene.balls.map((ball) => {
    const body = Bodies.circle(ball.x, ball.y, ball.r, surface);
    Body.setInertia(body, Infinity);
    Body.setVelocity(body, { x: ball.vx / 60, y: ball.vy / 60 });
    return body;
  });
  const { width: w, height: h } = scene;
  const walls = [[w / 2, -50, w + 200, 100], [w / 2, h + 50, w + 200, 100], [-50, h / 2, 100, h + 200], [w + 50, h / 2, 100, h + 200]];
  Composite.add(engine.world, [...balls, ...walls.map((wall) => Bodies.rectangle(...wall, { isStatic: true }))]);
  document.body.replaceChildren();
  const options = { width: side, height: side, wireframes: false, background: "transparent", hasBounds: true };
  const render = Render.create({ element: document.body, engine, options });
  Render.lookAt(render, { min: { x: 0, y: 0 }, max: { x: w, y: h } });
  const isFirst = !window.matterFrame;
  window.matterFrame = () => {
    Engine.update(engine, 1000 / 60);
    Render.world(render);
  };
  const loop = () => { requestAnimationFrame(loop); matterFrame(); };
  if (isFirst) requestAnimationFrame(loop);
};

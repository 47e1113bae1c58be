// Batch drawing. Python hands over one buffer, as a call per ball would cost 20 times as much.
Carom.painter = (() => {
  // A view is taken and released on each call: one that is kept detaches when Python's memory grows.
  function viewing(proxy, use) {
    const view = proxy.getBuffer();
    try { return use(view.data); } finally { view.release(); }
  }

  return {
    // `state` has x, y, r, vx, vy for each ball; `shades` has an index into `palette` for each.
    balls: (context, state, palette, shades) => viewing(state, (balls) => viewing(shades, (indices) => {
      const colors = JSON.parse(palette);
      let current = -1;
      for (let i = 0, at = 0; at < balls.length; i++, at += 5) {
        const shade = indices[i] ?? 0;
        if (shade !== current) context.fillStyle = colors[current = shade];
        context.beginPath();
        context.arc(balls[at], balls[at + 1], balls[at + 2], 0, 2 * Math.PI);
        context.fill();
      }
    })),

    path: (context, points) => viewing(points, (xy) => {
      context.beginPath();
      for (let at = 0; at < xy.length; at += 2) context.lineTo(xy[at], xy[at + 1]);
    }),

    bitmap: (width, height, rgba) => viewing(rgba, (bytes) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(bytes), width), 0, 0);
      return canvas;
    }),
  };
})();

// Crowds of small balls, stamped straight into pixels. A canvas takes several times as long over a path for each.
Carom.specks = (() => {
  const LARGEST = 8; // radius, in the canvas's own pixels
  const FEWEST = 400, PIXELS_PER_BALL = 600;
  const STEPS = 8; // to a pixel, for a stamp's radius and the place of its centre
  const sheet = document.createElement("canvas"), paper = sheet.getContext("2d");
  let image, pixels, stamps, width = 0, height = 0, isBlank = true;

  // Makes an empty sheet for this canvas. False if that would cost more than it saves on so few balls.
  function begin(canvas, count) {
    if (count < FEWEST || count * PIXELS_PER_BALL < canvas.width * canvas.height) return false;
    if (canvas.width !== width || canvas.height !== height) {
      [width, height] = [sheet.width, sheet.height] = [canvas.width, canvas.height];
      image = new ImageData(width, height);
      pixels = new Uint32Array(image.data.buffer);
      stamps = new Array((LARGEST * STEPS + 1) * STEPS * STEPS).fill(null);
    } else if (!isBlank) pixels.fill(0);
    isBlank = true;
    return true;
  }

  // For each pixel that a disc covers: its distance in memory from the one that holds (x, y), and its opacity.
  function stampOf(x, y, r) {
    const stamp = [], reach = Math.ceil(r + 0.5);
    for (let row = -reach; row <= reach; row++) {
      for (let column = -reach; column <= reach; column++) {
        const cover = Math.min(1, r + 0.5 - Math.hypot(column + 0.5 - x, row + 0.5 - y));
        if (cover > 0) stamp.push(row * width + column, Math.ceil(255 * cover) << 24);
      }
    }
    return Int32Array.from(stamp);
  }

  // False if the disc is left for the canvas to draw. `rgb` is from `ink`.
  function add(x, y, r, rgb) {
    const room = r + 2;
    if (!(rgb >= 0 && r <= LARGEST && x > room && y > room && x < width - room && y < height - room)) return false;
    const across = (x * STEPS) | 0, down = (y * STEPS) | 0, size = (r * STEPS + 0.5) | 0;
    const dx = across % STEPS, dy = down % STEPS, middle = (y | 0) * width + (x | 0), all = pixels;
    const stamp = stamps[(size * STEPS + dy) * STEPS + dx] ??= stampOf((dx + 0.5) / STEPS, (dy + 0.5) / STEPS, size / STEPS);
    // Opacity is the highest byte, so the disc that covers most of a pixel has it.
    for (let i = 0, end = stamp.length; i < end; i += 2) {
      const at = middle + stamp[i];
      all[at] = Math.max(all[at], (rgb | stamp[i + 1]) >>> 0);
    }
    isBlank = false;
    return true;
  }

  // Lays the sheet over what the context has.
  function end(context) {
    if (isBlank) return;
    paper.putImageData(image, 0, 0);
    context.resetTransform();
    context.drawImage(sheet, 0, 0);
  }

  // A colour as `add` wants it, from a canvas's spelling of it; -1 if it is not a plain, solid one.
  const ink = (color) => color[0] === "#" ? parseInt(color.slice(5) + color.slice(3, 5) + color.slice(1, 3), 16) : -1;

  return { begin, add, end, ink };
})();

/** Two tones explain this share of the variance in a picture of writing, and less in a photograph. */
const leastSeparation = 0.72;
/** A row through a word of four letters crosses at least this many edges. */
const leastEdges = 10;
const leastRows = 4;
const leastAspect = 3;
/** Of the picture's height. Smaller writing is a detail of a screenshot or a diagram. */
const leastShare = 0.035;

/** Whether a grey picture is two-toned, and has a long, low band of strokes, as a line of writing is. */
export function hasLettering(greys: Uint8Array, width: number): boolean {
  const {threshold, separation} = splitTones(greys);
  if (separation < leastSeparation) return false;
  let band: number[][] = [];
  for (let start = 0; start <= greys.length; start += width) {
    const edges = edgesIn(greys.subarray(start, start + width), threshold);
    if (edges.length >= leastEdges) band.push(edges);
    else if (band.length >= (greys.length / width) * leastShare && isLine(band)) return true;
    else band = [];
  }
  return false;
}

function isLine(rows: number[][]): boolean {
  const lengths = rows.map(edges => (edges.at(-1) ?? 0) - (edges[0] ?? 0));
  // Stripes and grids cross the same number of edges in every row.
  const varies = new Set(rows.map(({length}) => length)).size > 2;
  return rows.length >= leastRows && varies && Math.max(...lengths) >= rows.length * leastAspect;
}

function edgesIn(row: Uint8Array, threshold: number): number[] {
  const edges: number[] = [];
  for (let x = 1; x < row.length; x++) {
    if ((row[x] ?? 0) > threshold !== (row[x - 1] ?? 0) > threshold) edges.push(x);
  }
  return edges;
}

/** Otsu's method: the threshold that puts the most variance between the two sides. */
function splitTones(greys: Uint8Array): {threshold: number; separation: number} {
  const shares = new Float64Array(256);
  for (const grey of greys) shares[grey] = (shares[grey] ?? 0) + 1 / greys.length;
  const mean = shares.reduce((sum, share, grey) => sum + share * grey, 0);
  const variance = shares.reduce((sum, share, grey) => sum + share * (grey - mean) ** 2, 0);
  let best = {threshold: 0, separation: 0};
  let [weight, moment] = [0, 0];
  for (const [threshold, share] of shares.entries()) {
    [weight, moment] = [weight + share, moment + share * threshold];
    const separation = (mean * weight - moment) ** 2 / (weight * (1 - weight) * variance);
    if (weight < 0.9999 && separation > best.separation) best = {threshold, separation};
  }
  return best;
}

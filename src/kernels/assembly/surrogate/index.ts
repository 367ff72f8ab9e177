import { invert } from "../shared/invert";
import { dot } from "../shared/vectors";

/*
 * A Gaussian process on points of f64 coordinates, one after another. `relevance` is an f64 for each axis. Vectors
 * with a value for each known point are f32, padded with zeros to `size`, a multiple of 4.
 */

/** The share of the scores' variance that is taken for noise. */
const noise: f32 = 0.1;

let points: usize = 0;
let count = 0;
let size = 0;
let relevance: usize = 0;
let pointBytes: usize = 0;
let inverse: usize = 0;
let coefficients: usize = 0;
let near: usize = 0;

function squaredGap(first: usize, second: usize): f64 {
  const gap = load<f64>(first) - load<f64>(second);
  return gap * gap;
}

function similarity(first: usize, second: usize): f64 {
  let distance: f64 = 0;
  for (let at: usize = 0; at < pointBytes; at += 8)
    distance += load<f64>(relevance + at) * squaredGap(first + at, second + at);
  return Math.exp(-distance);
}

function writeSimilarities(target: usize, point: usize): void {
  for (let other = 0; other < count; other++)
    store<f32>(target + other * 4, f32(similarity(point, points + other * pointBytes)));
}

export function setPoints(known: usize, knownCount: i32, axes: i32, relevanceOfAxes: usize): i32 {
  points = known;
  count = knownCount;
  size = (knownCount + 3) & ~3;
  pointBytes = axes * 8;
  relevance = relevanceOfAxes;
  return size;
}

/** Learns the points' scores. `memory` is `size + 2` vectors of zeros. */
export function fit(scores: usize, memory: usize): void {
  const bytes = size * 4;
  inverse = memory;
  coefficients = inverse + size * bytes;
  near = coefficients + bytes;
  for (let row = 0; row < size; row++) {
    if (row < count) writeSimilarities(inverse + row * bytes, points + row * pointBytes);
    store<f32>(inverse + row * bytes + row * 4, 1 + noise);
  }
  invert(inverse, size);
  for (let row = 0; row < count; row++)
    store<f32>(coefficients + row * 4, f32(dot(inverse + row * bytes, scores, bytes)));
}

/** Writes, as f64, each candidate's expected score plus `boldness` deviations. */
export function writePromises(target: usize, candidates: usize, candidateCount: i32, boldness: f64): void {
  const bytes = size * 4;
  for (let index = 0; index < candidateCount; index++) {
    writeSimilarities(near, candidates + index * pointBytes);
    let explained: f64 = 0;
    for (let row = 0; row < count; row++)
      explained += load<f32>(near + row * 4) * dot(inverse + row * bytes, near, bytes);
    store<f64>(target + index * 8, dot(near, coefficients, bytes) + boldness * sqrt(max(0, 1 - explained)));
  }
}

/** Adds to an f64 for each axis the slope of the log likelihood in its relevance. */
export function addSlopes(slopes: usize): void {
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < row; column++) {
      const first = points + row * pointBytes;
      const second = points + column * pointBytes;
      const fitted = load<f32>(coefficients + row * 4) * load<f32>(coefficients + column * 4);
      const factor = (load<f32>(inverse + (row * size + column) * 4) - fitted) * similarity(first, second);
      for (let at: usize = 0; at < pointBytes; at += 8)
        store<f64>(slopes + at, load<f64>(slopes + at) + factor * squaredGap(first + at, second + at));
    }
  }
}

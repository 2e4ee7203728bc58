// An A/B test that may be looked at after every period: `sequential.monitor` (Chapter 17).

/** @typedef {{successes: number, trials: number}} Tally */
/** @typedef {{x: Tally, y: Tally}} Period */

/**
 * @typedef {object} Look What is known after a period.
 * @property {number} x The first arm's rate so far.
 * @property {number} y The second's.
 * @property {number} variance Of x - y.
 * @property {number} low
 * @property {number} high
 * @property {number} pValue
 * @property {"x" | "y" | "same" | null} verdict
 */

const IMAGINED = 4; // successes, and as many failures, that the two arms share
const USUAL_ALPHA = 0.05; // a smaller one needs more of them

/**
 * The looks up to the first verdict.
 * @param {Period[]} periods
 * @param {number} difference The smallest gap that matters.
 * @param {number} alpha
 */
export function monitor(periods, difference, alpha) {
  const weights = periods.map(({ x, y }) => (x.trials * y.trials) / Math.max(x.trials + y.trials, 1));
  const padding = IMAGINED * Math.max(Math.log(alpha) / Math.log(USUAL_ALPHA), 1);
  const xs = ratesSoFar(
    periods.map((period) => period.x),
    weights,
    padding,
  );
  const ys = ratesSoFar(
    periods.map((period) => period.y),
    weights,
    padding,
  );
  /** @type {Look[]} */
  const looks = xs.map((x, i) => {
    const rates = { x: x.rate, y: ys[i].rate, variance: x.variance + ys[i].variance };
    return { ...rates, ...judge(rates.x - rates.y, rates.variance, difference, alpha) };
  });
  return looks.slice(0, looks.findIndex((look) => look.verdict) + 1 || looks.length);
}

/**
 * How many times the data so far it would take to reach a verdict, if the gap stayed at `gap`.
 * @param {number} gap
 * @param {number} variance
 * @param {number} difference
 * @param {number} alpha
 */
export function growthNeeded(gap, variance, difference, alpha) {
  let growth = 1;
  while (!judge(gap, variance / growth, difference, alpha).verdict) growth *= 1.01;
  return growth;
}

/**
 * @param {number} gap
 * @param {number} variance
 * @param {number} difference
 * @param {number} alpha
 */
function judge(gap, variance, difference, alpha) {
  const precision = 1 / variance;
  const both = precision + difference ** -2;
  const penalty = Math.log1p(precision * difference ** 2);
  const margin = variance * Math.sqrt(both * (penalty - 2 * Math.log(alpha)));
  const low = Math.max(gap - margin, -1);
  const high = Math.min(gap + margin, 1);
  const logMixture = ((precision * gap) ** 2 / both - penalty) / 2;
  /** @type {Look["verdict"]} */
  let verdict = null;
  if (low > 0 || high < 0) verdict = gap > 0 ? "x" : "y";
  if (-difference < low && high < difference) verdict = "same";
  return { low, high, pValue: Math.exp(-Math.max(logMixture, 0)), verdict };
}

/**
 * After each period: the weighted mean of one arm's rates, and its variance.
 * @param {Tally[]} tallies
 * @param {number[]} weights
 * @param {number} padding The imagined successes that the two arms share.
 */
function ratesSoFar(tallies, weights, padding) {
  let [total, squares, weighted] = [0, 0, 0];
  return tallies.map(({ successes, trials }, i) => {
    const otherArmsShare = weights[i] / Math.max(trials, 1);
    total += weights[i];
    squares += weights[i] * otherArmsShare;
    weighted += otherArmsShare * successes;
    if (!total) return { rate: 0, variance: Infinity };
    const rate = weighted / total;
    const effectiveSize = total ** 2 / squares;
    const imagined = (padding * squares) / total;
    const padded = (rate * effectiveSize + imagined) / (effectiveSize + 2 * imagined);
    return { rate, variance: (padded * (1 - padded)) / effectiveSize };
  });
}

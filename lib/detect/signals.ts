/** The furthest that a signal went in its three wildest stretches, furthest first, and then in the stretch under way. */
type Peaks = [first: number, second: number, third: number, current: number];

/** A running average, with how far it has gone up and (negated) down. */
export interface Signal {
  value: number;
  up: Peaks;
  down: Peaks;
}

/** A miss, in spreads, that chance alone does not give: over one period, about three, and about twenty. */
const DEPARTURES = [
  { rate: 1, least: 4.5, overPeak: 1.7 },
  { rate: 0.5, least: 3.8, overPeak: 1.3 },
  { rate: 0.1, least: 7, overPeak: 2 },
];

/** How far past its record an average must go, as a share of its whole range. */
const RECORDS = [
  { rate: 1, margin: 0.1 },
  { rate: 0.25, margin: 0.1 },
  { rate: 0.04, margin: 0.15 },
];

const signalAt = (value: number): Signal => ({
  value,
  up: [value, value, value, value],
  down: [0 - value, 0 - value, 0 - value, 0 - value],
});

export const newDepartures = (): Signal[] => DEPARTURES.map(() => signalAt(0));
export const newRecords = (): Signal[] => RECORDS.map(() => signalAt(0));

/** Takes in a miss, and says how far it is from the usual for its time: 1 is the default bar. A noisy series raises its own bar. */
export function departure(signals: Signal[], miss: number, stretches: number, learns: boolean): number {
  let strength = 0;
  DEPARTURES.forEach(({ rate, least, overPeak }, index) => {
    const signal = signals[index];
    signal.value += rate * (miss - signal.value);
    const size = Math.abs(signal.value) * Math.sqrt((2 - rate) / rate);
    const isRise = signal.value > 0;
    const peaks = isRise ? signal.up : signal.down;
    // Going by a lesser peak keeps one or two incidents from hiding the next. Bursts are commoner than drops.
    const peak = peaks[stretches < 14 ? 0 : isRise ? 1 : 2];
    const bar = Math.max(least, overPeak * peak) * (isRise ? 1.3 : 1);
    if (signal.value * miss > 0) strength = Math.max(strength, size / bar);
    if (learns) peaks[3] = Math.max(peaks[3], isRise ? size : Math.min(size, bar));
  });
  return strength;
}

/** Takes in a value, and says how far it goes beyond anything seen lately on the side of its miss: 1 is the default bar. */
export function record(signals: Signal[], value: number, miss: number, seen: number, whole: boolean): number {
  let strength = 0;
  RECORDS.forEach(({ rate, margin }, index) => {
    const average = signals[index].value + Math.max(rate, 1 / (seen + 1)) * (value - signals[index].value);
    if (seen * rate < 1) signals[index] = signalAt(average);
    const { up, down } = signals[index];
    const range = Math.max(up[0] + down[0], 0.01 * Math.abs(up[0]), whole ? 8 * Math.sqrt(rate) : Number.MIN_VALUE);
    const beyond = miss > 0 ? average - up[0] : 0.7 * (-average - down[0]);
    strength = Math.max(strength, Math.min(beyond / range / margin, 1000));
    signals[index].value = average;
    up[3] = Math.max(up[3], average);
    down[3] = Math.max(down[3], 0 - average);
  });
  return strength;
}

/** Old peaks sink a little toward `centre` with each stretch, so that nothing is remembered for ever. */
export function closeStretch({ up, down }: Signal, centre: number): void {
  for (const [peaks, rest] of [
    [up, centre],
    [down, 0 - centre],
  ] as const) {
    peaks.sort((a, b) => b - a);
    for (let rank = 0; rank < 3; rank++) peaks[rank] += 0.01 * (rest - peaks[rank]);
    peaks[3] = rest;
  }
}

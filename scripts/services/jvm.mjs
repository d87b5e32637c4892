/**
 * Options that keep a server's JVM small, quick to start, and inside its folder.
 * @param {string} folder
 * @param {number} heapMb
 * @param {import('./types.ts').Settings} settings
 */
export function jvmOptions(folder, heapMb, { fullJit }) {
  return [
    `-Xms${heapMb}m`,
    `-Xmx${heapMb}m`,
    `-Djava.io.tmpdir=${folder}`,
    '-Djava.net.preferIPv4Stack=true',
    '-XX:-UsePerfData',
    // The optimising compiler takes more processor time than it saves in a test run.
    ...(fullJit ? [] : ['-XX:TieredStopAtLevel=1', '-XX:ReservedCodeCacheSize=160m']),
  ];
}

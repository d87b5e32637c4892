// Fetches through the machine's own clients, so that their mirrors and proxies apply.
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { cached } from './cache.mjs';
import { runTool } from './tool.mjs';

const JDK = 'openjdk=21';

/** @param {string} program */
const onPath = (program) => (process.env.PATH ?? '').split(delimiter).some((dir) => existsSync(join(dir, program)));

/**
 * @param {string} name
 * @param {string[]} specs
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The environment's folder.
 */
export function fromConda(name, specs, signal) {
  return cached(name, async (prefix) => {
    const client = ['micromamba', 'mamba', 'conda'].find(onPath);
    if (!client) throw new Error('it comes from conda-forge; install micromamba or conda to fetch it.');
    const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    await runTool([client, 'create', ...options, '--prefix', prefix, ...specs], { signal });
  });
}

/**
 * A conda-forge environment that also holds a JDK, which the servers' account can read wherever the machine's own lies.
 * @param {string} name
 * @param {string[]} specs
 * @param {AbortSignal} signal
 */
export async function fromCondaWithJava(name, specs, signal) {
  const prefix = await fromConda(name, [JDK, ...specs], signal);
  const javaHome = join(prefix, 'lib/jvm');
  return { prefix, javaHome, java: join(javaHome, 'bin/java') };
}

/**
 * What Kafka and the schema registry run on.
 * @param {AbortSignal} signal
 */
export function javaRuntime(signal) {
  return fromCondaWithJava('java-21', ['openssl'], signal);
}

/**
 * Builds a program into the folder that it gives. It is left unoptimised, which compiles far sooner.
 * @param {string} name
 * @param {string} module With its version.
 * @param {AbortSignal} signal
 */
export async function fromGo(name, module, signal) {
  const go = onPath('go') ? 'go' : join(await fromConda('go', ['go-nocgo'], signal), 'bin/go');
  return cached(name, async (folder) => {
    const work = join(folder, 'work');
    const env = { ...process.env, GOBIN: folder, GOMODCACHE: join(work, 'modules'), GOCACHE: join(work, 'objects') };
    const flags = ['-modcacherw', '-gcflags=all=-N -l -dwarf=false', '-ldflags=-s -w'];
    await runTool([go, 'install', ...flags, module], { env: { ...env, CGO_ENABLED: '0' }, signal });
    await rm(work, { recursive: true });
  });
}

/** @param {AbortSignal} signal */
async function mavenClient(signal) {
  if (onPath('mvn')) return { mvn: 'mvn', env: process.env };
  const { prefix, javaHome } = await fromCondaWithJava('maven-3', ['maven=3'], signal);
  return { mvn: join(prefix, 'bin/mvn'), env: { ...process.env, JAVA_HOME: javaHome } };
}

/**
 * Copies artifacts into `lib` in the folder that it gives.
 * @param {string} name
 * @param {Record<string, string>[]} artifacts Each holds the fields of a Maven dependency.
 * @param {{ signal: AbortSignal, transitive: boolean, finish?: (folder: string) => Promise<unknown> }} options
 */
export async function fromMaven(name, artifacts, { signal, transitive, finish }) {
  const { mvn, env } = await mavenClient(signal);
  return cached(name, async (folder) => {
    await mkdir(folder);
    await writeFile(join(folder, 'pom.xml'), pom(artifacts, transitive));
    const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
    const command = [mvn, '--batch-mode', '--quiet', goal, '-DincludeScope=runtime', '-DoutputDirectory=lib'];
    await runTool(command, { cwd: folder, env, signal });
    await finish?.(folder);
  });
}

/**
 * @param {Record<string, string>[]} artifacts
 * @param {boolean} transitive
 */
function pom(artifacts, transitive) {
  /** @param {Record<string, string>} fields */
  const xml = (fields) =>
    Object.entries(fields)
      .map(([tag, content]) => `<${tag}>${content}</${tag}>`)
      .join('');
  const exclusions = transitive ? '' : xml({ exclusion: xml({ groupId: '*', artifactId: '*' }) });
  const dependencies = artifacts.map((artifact) => xml({ dependency: xml({ ...artifact, exclusions }) })).join('');
  return xml({
    project: xml({ modelVersion: '4.0.0', groupId: 'streamgauge', artifactId: 'service', version: '1', dependencies }),
  });
}

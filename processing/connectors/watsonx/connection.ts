import type { WatsonxConnection } from '@/lib/connectors/watsonx';
import { reveal } from '@/lib/control/secrets';
import type { Value } from '@/lib/records/value';
import { sharedClient, type HttpClient } from '../http/client';
import { granted } from '../http/connection';
import { readJson } from '../http/replies';
import { Tokens } from '../http/tokens';

function clientOf(connection: WatsonxConnection): HttpClient {
  return sharedClient(connection, () => {
    const tokens = new Tokens(`IBM Cloud IAM, for connection “${connection.name}”,`);
    return {
      ...connection,
      async signIn() {
        const secret = await reveal(connection.apiKey);
        const form = { grant_type: 'urn:ibm:params:oauth:grant-type:apikey', apikey: secret };
        return granted(tokens, { url: connection.iamUrl, form, secret });
      },
    };
  });
}

/** Posts to a path such as `/ml/v1/text/chat`, adding the token, the version, and the project or space. */
export async function callWatsonx(
  connection: WatsonxConnection,
  path: string,
  body: object,
  signal?: AbortSignal,
): Promise<Value> {
  const { version, projectId, spaceId } = connection;
  const client = clientOf(connection);
  const call = { path: `${path}?version=${version}`, body: { ...body, project_id: projectId, space_id: spaceId } };
  return readJson(await client.call({ method: 'POST', ...call }, { signal }), client.label);
}

export async function testConnection(connection: WatsonxConnection): Promise<string> {
  const path = `/ml/v1/foundation_model_specs?version=${connection.version}&limit=1`;
  await clientOf(connection).call({ path }, { retries: 0 });
  return `The key is accepted, and the region answers. The ${connection.projectId ? 'project' : 'space'} is checked when a model is first called.`;
}

import { serve } from '../../http/testing/server';

const failure = (status, code, message) => ({ status, json: { errors: [{ code, message }], status_code: status } });

/** IAM and watsonx.ai as their published API describes them. `answer` gets the calls that are let in. */
export async function serveWatsonx(apiKey, answer) {
  const state = { apiKey, tokens: new Set(), issued: 0, lifeSeconds: 3600 };
  const server = await serve((call) => {
    if (call.path === '/identity/token') {
      const form = new URLSearchParams(call.text);
      if (form.get('grant_type') !== 'urn:ibm:params:oauth:grant-type:apikey' || form.get('apikey') !== state.apiKey)
        return { status: 400, json: { errorCode: 'BXNIM0415E', errorMessage: 'Provided API key could not be found.' } };
      const token = `iam-token-${++state.issued}`;
      state.tokens.add(`Bearer ${token}`);
      return { json: { access_token: token, token_type: 'Bearer', expires_in: state.lifeSeconds } };
    }
    if (!state.tokens.has(call.headers.authorization)) return failure(401, 'authentication_token_expired', 'Expired');
    if (!/^\d{4}-\d\d-\d\d$/.test(call.query.version))
      return failure(400, 'invalid_version_date_pattern', 'No version');
    if (call.path === '/ml/v1/foundation_model_specs') return { json: { total_count: 0, limit: 1, resources: [] } };
    if (!call.json?.project_id && !call.json?.space_id) return failure(400, 'json_validation_error', 'No project_id');
    return answer(call);
  });
  return { ...server, state, iamUrl: `${server.url}/identity/token` };
}

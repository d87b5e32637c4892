import { serve } from '../../connectors/http/testing/server';
import { serveWatsonx } from '../../connectors/watsonx/testing/stand-in';

export const KEY = 'the-key-to-the-model';

const choices = ({ text, stop }) => [{ index: 0, message: { role: 'assistant', content: text }, finish_reason: stop }];
const usage = { prompt_tokens: 70, completion_tokens: 30, total_tokens: 100 };

/**
 * Each provider as its published API describes it. `say` gets the last message, and gives a text, `{ text, isCutOff }`,
 * or the `{ status, headers }` of a failure. Each gives the settings of a connection to it.
 */
export const STAND_INS = {
  async openai(say) {
    const failure = (status, code, headers?) => ({
      status,
      headers,
      json: { error: { message: code, type: code, param: null, code } },
    });
    const server = await serve(async ({ path, headers, json }) => {
      if (headers.authorization !== `Bearer ${KEY}`) return failure(401, 'invalid_api_key');
      if (path === '/v1/models') return { json: { object: 'list', data: [{ id: 'small', object: 'model' }] } };
      if (path !== '/v1/chat/completions' || json.model !== 'small') return failure(404, 'model_not_found');
      const said = await say(json.messages.at(-1).content);
      if (said.status)
        return failure(said.status, said.status === 429 ? 'rate_limit_exceeded' : 'server_error', said.headers);
      const answer = choices({ text: said.text ?? said, stop: said.isCutOff ? 'length' : 'stop' });
      return {
        json: { id: 'chatcmpl-1', object: 'chat.completion', created: 1, model: 'small', choices: answer, usage },
      };
    });
    return { ...server, settings: { url: `${server.url}/v1` } };
  },

  async anthropic(say) {
    const failure = (status, type, headers?) => ({
      status,
      headers,
      json: { type: 'error', error: { type, message: type } },
    });
    const server = await serve(async ({ path, headers, json }) => {
      if (headers['x-api-key'] !== KEY) return failure(401, 'authentication_error');
      if (headers['anthropic-version'] !== '2023-06-01') return failure(400, 'invalid_request_error');
      if (path === '/v1/models/small') return { json: { type: 'model', id: 'small' } };
      if (path !== '/v1/messages' || json.model !== 'small') return failure(404, 'not_found_error');
      if (!json.max_tokens || json.messages.some(({ role }) => role === 'system'))
        return failure(400, 'invalid_request_error');
      const said = await say(json.messages.at(-1).content[0].text);
      if (said.status)
        return failure(said.status, said.status === 429 ? 'rate_limit_error' : 'api_error', said.headers);
      const message = { id: 'msg_1', type: 'message', role: 'assistant', model: 'small', stop_sequence: null };
      const content = [{ type: 'text', text: said.text ?? said }];
      const stop = said.isCutOff ? 'max_tokens' : 'end_turn';
      return { json: { ...message, content, stop_reason: stop, usage: { input_tokens: 70, output_tokens: 30 } } };
    });
    return { ...server, settings: { url: `${server.url}/v1` } };
  },

  async watsonx(say) {
    const failure = (status, code, headers?) => ({
      status,
      headers,
      json: { errors: [{ code, message: code }], status_code: status },
    });
    const server = await serveWatsonx(KEY, async ({ path, json }) => {
      if (path !== '/ml/v1/text/chat' || json.model_id !== 'small' || json.model)
        return failure(404, 'model_not_supported');
      const said = await say(json.messages.at(-1).content);
      if (said.status)
        return failure(
          said.status,
          said.status === 429 ? 'rate_limit_reached_requests' : 'internal_error',
          said.headers,
        );
      const answer = choices({ text: said.text ?? said, stop: said.isCutOff ? 'time_limit' : 'stop' });
      return { json: { id: 'chat-1', model_id: 'small', created: 1, choices: answer, usage } };
    });
    return { ...server, settings: { url: server.url, iamUrl: server.iamUrl, projectId: 'project' } };
  },
};

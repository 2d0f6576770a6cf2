// The viewer as a Streamlit component. Streamlit calls this again whenever the data change, as after a new note.

import { mountViewer } from "./viewer.js";

const REQUESTS_RESENT = 20;
const mounted = new WeakMap();

// A page shared over plain HTTP has no `crypto.randomUUID`.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export default function ({ parentElement, data, setStateValue }) {
  let shown = mounted.get(parentElement);
  if (shown?.viewer.id === data.id) {
    shown.viewer.update(data);
  } else {
    shown?.viewer.unmount();
    shown = { requests: [] };
    // Streamlit merges changes that come close together, so each request has an id, and the last few go every time.
    const send = (request) => {
      shown.requests = [...shown.requests, { ...request, id: newId() }].slice(-REQUESTS_RESENT);
      setStateValue("requests", shown.requests);
    };
    shown.viewer = mountViewer(parentElement, data, { send, store: data.readOnly ? null : send });
    mounted.set(parentElement, shown);
  }
  return () => {
    shown.viewer.unmount();
    mounted.delete(parentElement);
  };
}

// The viewer in an exported page.

import { mountViewer } from "./viewer.js";

mountViewer(document.body, JSON.parse(document.getElementById("match").textContent), { ownsTheme: true });

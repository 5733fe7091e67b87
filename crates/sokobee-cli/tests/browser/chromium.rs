//! Drives headless Chromium through its DevTools pipe, so keys and clicks arrive as real input and
//! no port is opened.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

/// How long to wait before taking the browser to be stuck.
const PATIENCE: Duration = Duration::from_secs(120);

const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// A browser with one page open. Any script error or console complaint fails the test.
pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    _folder: TempDir,
}

impl Chromium {
    /// Opens `html` from a file, in `$CHROMIUM` or else the `chromium` on the path.
    pub fn open(html: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let page = folder.path().join("page.html");
        fs::write(&page, html).unwrap();
        // Chromium does not start as root with its sandbox on.
        let is_root = page.metadata().unwrap().uid() == 0;
        // The pipe is descriptors 3 and 4, which only a shell can hand over without unsafe code.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || {
            let mut texts = output.split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).ok()?).ok())
        });

        let mut browser = Self { process, messages, session: None, last_id: 0, _folder: folder };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Log.enable", json!({}));
        browser.resize(1200, 800);
        browser.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        browser.wait_for("location.protocol == 'file:' && document.readyState == 'complete'");
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(format!("{request}\0").as_bytes()).expect("Chromium is installed");
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).expect("Chromium is running");
            let complains = message["method"] == "Runtime.exceptionThrown"
                || message["params"]["entry"]["level"] == "error"
                || message.get("error").is_some();
            assert!(!complains, "{message}");
            if message["id"] == self.last_id {
                return message["result"].take();
            }
        }
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply.get("exceptionDetails").is_none(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn wait_for(&mut self, condition: &str) {
        let start = Instant::now();
        while self.eval(condition) != true {
            assert!(start.elapsed() < PATIENCE, "never true: {condition}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn text(&mut self, selector: &str) -> Value {
        self.eval(&format!("document.querySelector('{selector}').textContent"))
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Presses a key by its DOM name, which may follow `Shift+`.
    pub fn press(&mut self, key: &str) {
        const SHIFT: u8 = 8;
        let (key, modifiers) = key.strip_prefix("Shift+").map_or((key, 0), |key| (key, SHIFT));
        // A key that types a character also works the control that has the focus.
        let text = if key.len() == 1 { key } else { "" };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "text": text, "modifiers": modifiers });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Clicks the middle of an element with the mouse.
    pub fn click(&mut self, selector: &str) {
        let middle = self.eval(&format!(
            "{{ const target = document.querySelector('{selector}');
                target.scrollIntoView({{ block: 'nearest' }});
                const {{ x, y, width, height }} = target.getBoundingClientRect();
                [x + width / 2, y + height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({
                "type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1,
            });
            self.call("Input.dispatchMouseEvent", event);
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Waiting closes the pipe, on which Chromium shuts down with all of its processes.
        let _ = self.process.wait();
    }
}

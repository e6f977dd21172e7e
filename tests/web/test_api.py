import pytest

from web.app import create_app


@pytest.fixture
def client(told, monkeypatch):
    feed, send = told.table.feed, told.table.feed.send

    def send_and_step(command):
        done = send(command)
        told.show(0.2)
        return done

    monkeypatch.setattr(feed, "send", send_and_step)
    return create_app(feed).test_client()


def test_the_state_before_any_match(client):
    state = client.get("/api/state").json
    assert [state[key] for key in ("game", "turn", "player", "lamps", "verdict")] == [
        "mindz",
        None,
        None,
        ["WAIT"],
        None,
    ]
    assert client.get("/healthz").status_code == 200
    assert client.get("/api/camera.jpg").status_code == 204


def test_a_match_is_started_corrected_and_shown(client, told):
    assert client.post("/api/match", json={"level": "1.1", "players": ["red", "turquoise"]}).json["player"] == "red"
    told.show(bots={"red": "a6", "turquoise": "d1"}).turn("Mo", "FWD", "c3")
    assert client.get("/api/state").json["verdict"]["foul"] == "wrong_circle"
    assert client.post("/api/let-stand").json["verdict"]["source"] == "let_stand"
    assert client.post("/api/take-back").json["turns"] == []
    assert client.post("/api/take-back").status_code == 409
    assert client.get("/api/camera.jpg").data[:2] == b"\xff\xd8"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"level": "9", "players": ["red", "green"]}', 400, "unknown level"),
        (b'{"level": "1.1", "players": ["red"]}', 400, "2 to 4 players"),
        (b'{"level": "1.1", "players": ["red", "red"]}', 400, "twice"),
        (b'{"level": "1.1"}', 400, "players"),
        (b"\xff", 400, "malformed"),
        (b" " * 20_000, 413, "exceeds"),
    ],
)
def test_a_bad_request_gets_its_cause(client, body, status, cause):
    response = client.post("/api/match", data=body, content_type="application/json")
    assert response.status_code == status
    assert cause in response.json["error"]


def test_other_sites_cannot_reach_the_table(client):
    assert client.post("/api/take-back", headers={"Origin": "http://elsewhere.example"}).status_code == 403
    assert client.get("/api/camera.jpg", headers={"Host": "elsewhere.example"}).status_code == 403
    assert client.get("/healthz", headers={"Host": "table.local:8045"}).status_code == 200
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]

import pygame
import pytest

from trinav.pygame import AgentSprite, draw_agent, draw_agents

from ..crowd.scenes import room


def test_the_rect_follows_the_agent_in_an_ordinary_group():
    world, group, screen = room(), pygame.sprite.Group(), pygame.Surface((400, 300))
    image = pygame.Surface((10, 20))
    image.fill("red")
    sprite = AgentSprite(world.add_agent((20, 50)), image, group, anchor="midbottom")
    sprite.agent.go_to((99.7, 50))
    [event] = world.update(1)
    group.update(1 / 60, anything="else")
    group.draw(screen)
    assert (event.agent.data, sprite.rect.midbottom) == (sprite, (100, 50))
    assert (screen.get_at((100, 49)), screen.get_at((100, 50))) == (
        pygame.Color("red"),
        pygame.Color("black"),
    )


def test_killing_the_sprite_removes_the_agent_and_the_other_way_round():
    world, group = room(), pygame.sprite.LayeredUpdates()
    first, second = (AgentSprite(world.add_agent((x, 50), data=x), None, group) for x in (20, 60))
    first.kill()
    first.kill()
    assert (world.agents, group.sprites(), second.agent.data) == ((second.agent,), [second], 60)
    second.agent.remove()
    group.update()
    assert not second.alive()


def test_an_agent_can_follow_sprites():
    world, plain = room(), pygame.sprite.Sprite()
    plain.rect = pygame.Rect(100, 100, 20, 20)
    chaser = world.add_agent((20, 110))
    chaser.follow(plain)
    world.update(1)
    assert chaser.position == (110, 110)
    chaser.follow(AgentSprite(world.add_agent((200, 110))))
    world.update(2)
    assert chaser.position == pytest.approx((200 - 1.1 * 12, 110))


def test_a_group_in_place_of_the_image_is_explained():
    with pytest.raises(TypeError, match="groups come after"):
        AgentSprite(room().add_agent((20, 20)), pygame.sprite.Group())


def test_a_sprite_gives_its_agent_the_size_of_its_hitbox():
    world, feet = room(), pygame.Rect(4, 36, 24, 12)
    sprite = AgentSprite(world.add_agent((50, 50)), pygame.Surface((32, 48)), hitbox=feet)
    sprite.agent.go_to((100, -50))
    world.update(2)
    sprite.update()
    assert (sprite.agent.size, sprite.hitbox, sprite.rect.topleft) == ((24, 12), (88, 0, 24, 12), (84, -36))
    sprite.hitbox.height = 20
    sprite.update()
    assert (sprite.agent.size, feet) == ((24, 20), (4, 36, 24, 12))
    with pytest.raises(TypeError, match="hitbox must be"):
        AgentSprite(sprite.agent, hitbox=5)


@pytest.mark.parametrize("how", ["sprite", "one", "all"])
def test_a_box_is_drawn_as_its_own_pixels(how):
    world, screen = room(), pygame.Surface((400, 300), pygame.SRCALPHA)
    box = world.add_agent((50, 50), size=(24, 10))
    if how == "sprite":
        pygame.sprite.Group(AgentSprite(box)).draw(screen)
    else:
        draw_agent(screen, box) if how == "one" else draw_agents(screen, world)
    assert screen.get_bounding_rect().clip(0, 0, 62, 300) == (38, 45, 24, 10)
    assert screen.get_at((38, 45)).a == screen.get_at((61, 54)).a == 255

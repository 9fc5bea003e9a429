import pygame
import pytest

from trinav.pygame import AgentSprite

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
